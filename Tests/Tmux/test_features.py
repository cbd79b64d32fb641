"""Drives long pastes, wide files and the newer parts of the screen in tmux."""

from test_screen import ScreenTest


class Pastes(ScreenTest):
    def paste_without_brackets(self, text: str) -> None:
        (self.pane.folder / "paste").write_text(text)
        self.pane.tmux("load-buffer", str(self.pane.folder / "paste"), ";", "paste-buffer", "-d")

    def test_a_paste_without_brackets_makes_tokens_and_keeps_all_its_text(self) -> None:
        pane = self.open("tokq --print-query")
        words = " ".join(f"word{number}" for number in range(900))
        self.paste_without_brackets(f"country:Japan {words} end")
        pane.expect("word899 end")
        pane.press("C-c")
        self.assertEqual(pane.finish(), (130, f"country:Japan {words} end\n"))

    def test_control_c_leaves_during_a_huge_paste(self) -> None:
        pane = self.open()
        self.paste_without_brackets('12:30 (x) "y" ' * 20_000 + "\x03")
        self.assertEqual(pane.finish(), (130, ""))


class WideFiles(ScreenTest):
    def test_a_value_in_the_last_of_ten_thousand_columns_is_found(self) -> None:
        rows = [[f"c{column}" for column in range(10_000)]]
        rows += [[f"row{row}"] + ["x"] * 9998 + [f"last{row}z"] for row in range(30)]
        (self.pane.folder / "wide.csv").write_text("\n".join(",".join(row) for row in rows))
        pane = self.open("tokq wide.csv")
        pane.type("last27z")
        pane.expect("1 of 30", "▌ row27")
