"""Drives tokq in tmux as a user would. `.ci/terminal` runs it; TOKQ names the binary."""

import json
import os
import re
import signal
import unittest
from pathlib import Path

from pane import Pane

TOKQ = Path(os.environ.get("TOKQ", ".build/release/tokq"))


class ScreenTest(unittest.TestCase):
    def setUp(self) -> None:
        self.pane = Pane(TOKQ)
        self.addCleanup(self.pane.close)

    def open(self, command: str = "tokq") -> Pane:
        self.pane.start(command)
        self.pane.expect("^G help", "▌")
        return self.pane

    def open_records(self, records: list[dict[str, object]]) -> Pane:
        (self.pane.folder / "data.json").write_text(json.dumps(records))
        return self.open("tokq data.json")


class Cities(ScreenTest):
    def test_text_becomes_tokens_and_the_results_follow(self) -> None:
        pane = self.open()
        pane.expect("6,204 of 6,204")
        pane.type("jap")
        pane.expect("country: Japan 293")
        pane.press("Tab")
        pane.expect("❯ [country: Japan] 293 of 6,204", "▌ Tokyo")
        pane.type("population:>1000000 ")
        pane.expect("❯ [country: Japan] [population: >1M] 12 of")
        pane.press("BSpace")
        pane.expect("[population: >1M] 12 of", "Bksp delete")
        pane.press("BSpace")
        pane.expect("❯ [country: Japan] 293 of")
        pane.press("Escape")
        self.assertEqual(pane.finish(), (130, ""))

    def test_keys_in_one_burst_act_in_order(self) -> None:
        self.pane.start("tokq --fields name --print-query")
        self.pane.expect("^G help")
        self.pane.type("jap\tosak\r")
        self.assertEqual(self.pane.finish(), (0, "country:Japan osak\nname\nOsaka\n"))

    def test_control_o_prints_what_a_single_run_prints(self) -> None:
        pane = self.open("tokq -q country:japan >once; tokq -i country:japan")
        pane.press("C-o")
        self.assertEqual(pane.finish(), (0, pane.read("once")))

    def test_return_with_no_match_gives_status_1(self) -> None:
        pane = self.open()
        pane.type("qqqqqq\r")
        self.assertEqual(pane.finish()[0], 1)

    def test_a_way_out_leads_back_to_results(self) -> None:
        pane = self.open("tokq --exact")
        pane.type("yokohamma")
        pane.expect("No results", "Did you mean yokohama? 1 ← Tab")
        pane.press("Tab")
        pane.expect("▌ Yokohama")

    def test_a_token_is_negated_edited_and_brought_back(self) -> None:
        pane = self.open("tokq -i continent:Asia")
        pane.press("C-t")
        pane.expect("❯ [not continent: Asia]")
        pane.press("C-r")
        pane.expect("❯ -continent:Asia")
        pane.press("C-_", "C-_")
        pane.expect("❯ [continent: Asia]")
        pane.press("C-y")
        pane.expect("❯ [not continent: Asia]")

    def test_a_paste_is_one_edit_and_its_line_break_is_no_return(self) -> None:
        pane = self.open()
        pane.paste("country:Japan\ncountry:Peru\n")
        pane.expect("[country: Japan] [country: Peru]")
        pane.press("C-_")
        pane.expect("❯ Search", "6,204 of")

    def test_help_opens_and_closes(self) -> None:
        pane = self.open()
        pane.press("F1")
        pane.expect("Ctrl-T negate it")
        pane.press("Escape")
        pane.expect("▌ Shanghai")


class ExampleApps(ScreenTest):
    def test_movies(self) -> None:
        pane = self.open("tokq --demo movies")
        pane.expect("▌ Avatar", without=("genre: ",))
        pane.type("#")
        pane.expect("genre: Action 0")
        pane.type("sci\tIncept")
        pane.expect("❯ [Sci-Fi] Incept 1 of", "▌ Inception")
        pane.press("C-w", "#")
        pane.expect("genre: Comedy", without=("genre: Sci-Fi",))
        pane.type("com\t")
        pane.expect("❯ [Sci-Fi] [Comedy] 10 of", "Avatar", "Love Actually")

    def test_tokens_of_a_tags_field_must_all_hold(self) -> None:
        pane = self.open_records([{"n": "both", "g": ["a", "b"]}, {"n": "one", "g": ["a"]}])
        pane.type("g:a g:b ")
        pane.expect("[g: a] [g: b] 1 of 2", "▌ both")

    def test_meals(self) -> None:
        pane = self.open("tokq --demo meals")
        pane.type("4+\tsale\t")
        pane.expect("❯ [★ 4+ stars] [% Sale] 3 of")
        pane.press("C-u")
        pane.type("beef spicy,")
        pane.expect("❯ [Beef] [spicy] 2 of", "Spicy Beef Noodles", "Spicy Beef Tacos")

    def test_recipes(self) -> None:
        pane = self.open("tokq --demo recipes")
        pane.type("fren\ttomato")
        pane.expect("❯ [French] tomato Enter to search", "● All", "Guacamole")
        pane.press("Enter")
        pane.expect("tomato 1 of", "▌ Tomato Soup")
        pane.press("C-u")
        pane.type("soup\r")
        pane.press("C-s")
        pane.expect("● Recipes", "soup 3 of")
        pane.press("C-s")
        pane.expect("● Ingredients", "No results")
        pane.press("C-q")
        pane.expect("❯ Search", "15 of 15", "recent searches › soup")
        pane.type("x")
        pane.expect("● All")

    def test_files(self) -> None:
        pane = self.open("tokq --demo files")
        pane.expect("❯ [► Movies] [♪ Music] [≡ Documents] 10 of", "Music → ~/Music")
        pane.press("Left", "Left", "C-x")
        pane.expect("❯ [► Movies] [≡ Documents] 7 of")
        pane.press("C-v", "Left", "M-Left", "M-Left")
        pane.expect("❯ [♪ Music] [► Movies] [≡ Documents] 10 of", "Music → ~/Music")

    def test_plans(self) -> None:
        pane = self.open("tokq --demo plans")
        pane.expect("Business 5\n▌ 会議", "Travel 4\n宿泊", "Shopping 4\nスーパー")
        pane.type("会")
        pane.expect("❯ 会 1 of", "▌ 会議", without=("勉強会",))
        pane.press("BSpace")
        pane.type("butrsh")
        pane.expect("❯ [Business] [Travel] [Shopping] 13 of")
        pane.press("C-k", "C-u", "C-v")
        pane.expect("❯ [Shopping] 4 of")
        self.assertEqual(pane.tmux("show-buffer"), "category:shopping")
        pane.press("C-b", "BSpace", "BSpace")
        pane.expect("❯ [Shopping] 4 of", "Tokens are locked")


class Pipes(ScreenTest):
    def test_it_works_in_the_middle_of_a_pipe(self) -> None:
        pane = self.open(r"printf 'id,name\n007,bond\n008,bill\n' | tokq | tr a-z A-Z")
        pane.press("Down", "Enter")
        self.assertEqual(pane.finish(), (0, "ID,NAME\n008,BILL\n"))

    def test_the_record_stays_on_the_terminal(self) -> None:
        pane = self.open("tokq >/dev/tty")
        pane.type("osaka\r")
        pane.finish()
        pane.expect("$ sh job", "Osaka Japan", without=("^G help",))

    def test_a_slow_load_shows_progress_and_keeps_what_was_typed_meanwhile(self) -> None:
        # The rows overfill the pipe, so the pause starts only once tokq is reading.
        rows = "echo name; seq -f row%g 50000; sleep 0.5; until [ -e go ]; do sleep 0.1; done; echo needle"
        self.pane.tmux("pipe-pane", f"cat >{self.pane.folder}/raw")
        self.pane.start(f"({rows}) | tokq")
        self.pane.wait("tokq start", lambda: self.pane.read("pid"))
        self.pane.type("needle")
        self.pane.expect("needle")
        (self.pane.folder / "go").touch()
        self.pane.expect("❯ needle 1 of 50,001")
        self.pane.wait("a progress bar", lambda: re.search(r"[█░]+ \d+%", self.pane.read("raw")))
        self.pane.press("C-c")
        self.pane.finish()
        self.pane.expect(without=("%",))

    def test_a_dumb_terminal_is_refused(self) -> None:
        self.pane.start("TERM=dumb tokq")
        self.assertEqual(self.pane.finish(), (2, ""))
        self.pane.expect("tokq: cannot open the screen")


class Signals(ScreenTest):
    def pid(self) -> int:
        return int(self.pane.read("pid"))

    def test_a_fatal_signal_restores_the_terminal(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGSEGV):
            with self.subTest(number.name):
                pane = self.open("SWIFT_BACKTRACE=interactive=no,symbolicate=off tokq")
                os.kill(self.pid(), number)
                self.assertEqual(pane.finish(), (128 + number, ""))

    def test_control_z_gives_the_terminal_back_until_fg(self) -> None:
        pane = self.open("tokq | cat")
        pane.type("jap\t")
        for size in ((100, 30), (60, 12)):
            pane.expect("❯ [country: Japan]", "^G help")
            pane.press("C-z")
            pane.expect_normal_screen()
            pane.expect("Stopped")
            pane.type("clear; stty -g >stopped; echo back$?\r")
            pane.expect("back0")
            self.assertEqual(pane.read("stopped"), pane.read("before"))
            pane.resize(*size)
            pane.type("fg\r")
            pane.wait("the hints on the last line", lambda: "^G help" in pane.lines()[-1])
        pane.type("kyoto\r")
        self.assertIn("Kyoto", pane.finish()[1])

    def test_a_background_job_leaves_the_terminal_alone(self) -> None:
        pane = self.pane
        pane.type("tokq &\r")
        pane.wait("tokq start", lambda: pane.read("pid"))
        pane.type("until jobs >jobs; grep Stopped jobs; do sleep 0.1; done\r")
        pane.expect("Stopped (tty output)")
        pane.expect_normal_screen()
        pane.type("fg\r")
        pane.expect("▌ Shanghai")

    def test_it_ends_when_its_terminal_goes_even_if_hangups_are_ignored(self) -> None:
        pane = self.open("trap '' HUP; tokq")
        pane.tmux("new-window", "sh", ";", "kill-window", "-t", "0")
        pane.wait("the command end", lambda: pane.read("status") == "130\n")


class Drawing(ScreenTest):
    def test_facets_come_and_go_with_the_width(self) -> None:
        pane = self.open()
        pane.resize(160, 50)
        pane.expect("│ continent", "│ Asia ███")
        pane.press("C-f", "Space")
        pane.expect("❯ [country: China]", "✓ China")
        pane.press("Escape")
        pane.resize(80, 24)
        pane.expect("▌ Shanghai", "^G help", without=("│",))

    def test_it_lives_through_tiny_sizes(self) -> None:
        pane = self.open()
        for letter, size in zip("osak", ((20, 5), (8, 2), (2, 1), (1, 1))):
            pane.resize(*size)
            pane.type(letter)
        pane.resize(80, 24)
        pane.expect("❯ osak", "▌ Osaka", "^G help")

    def test_columns_and_the_caret_line_up_after_wide_and_combining_characters(self) -> None:
        names = {"plain": 5, "東京都": 6, "e\u0301te\u0301": 3, "한글": 4}
        pane = self.open_records([{"name": name, "n": 7} for name in names])
        rows = pane.lines()[5:9]
        self.assertEqual(len({len(row) - len(name) + cells for row, (name, cells) in zip(rows, names.items())}), 1)
        pane.type("東e\u0301")
        pane.wait("the caret after three cells", lambda: pane.variable("cursor_x") == "6")

    def test_control_characters_never_reach_the_terminal(self) -> None:
        hostile = "\x1b]2;owned\x07\x1b[?1049l\x9b2J\r\n"
        records: list[dict[str, object]] = [{"name": f"x{hostile}", f"k{hostile}": [hostile]}]
        pane = self.open_records(records)
        pane.resize(160, 30)
        pane.expect("x␛]2;owned␇␛[?1049l�2J␍␊", "│")
        pane.type("owned\t")
        pane.expect("❯ [k")
        pane.press("C-k", "C-r")
        pane.expect("❯ k")
        pane.press("C-u")
        pane.paste("\x1b]2;owned\x07 pasted")
        pane.expect("pasted")
        self.assertEqual(pane.variable("alternate_on"), "1")
        self.assertNotIn("owned", pane.variable("pane_title"))

    def test_no_color_turns_colours_off(self) -> None:
        for setting, has_color in (("", True), ("1", False)):
            pane = self.open(f"NO_COLOR={setting} tokq -i country:Japan")
            self.assertEqual(bool(re.search(r"[34]8;5;", "".join(pane.lines(styled=True)))), has_color)
            pane.press("C-c")
            pane.finish()
