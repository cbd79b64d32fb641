import Foundation

/// A shell for which tokq writes a completion script.
enum Shell: String, CaseIterable, Sendable {
    case bash, zsh, fish

    var completionScript: String {
        switch self {
        case .bash: Self.bashScript
        case .zsh: Self.zshScript
        case .fish: Self.fishScript
        }
    }

    private static var bashScript: String {
        func offer(_ words: [String]) -> String {
            "IFS=$'\\n' read -d '' -ra COMPREPLY < <(compgen -W '\(words.joined(separator: " "))' -- \"$word\")"
        }
        let cases = Flag.all.compactMap { flag -> String? in
            let pattern = "    " + flag.spellings.joined(separator: " | ")
            switch flag.value {
            case .choice(let choices): return "\(pattern)) \(offer(choices)) ;;"
            case .text: return "\(pattern)) compopt +o default 2>/dev/null ;;"
            case .path, nil: return nil
            }
        }
        return """
            _tokq() {
              local word=${COMP_WORDS[COMP_CWORD]}
              COMPREPLY=()
              case ${COMP_WORDS[COMP_CWORD - 1]} in
            \(cases.joined(separator: "\n"))
                *) [[ $word != -* ]] || \(offer(Flag.all.flatMap(\.spellings))) ;;
              esac
              return 0
            }
            complete -o default -F _tokq tokq

            """
    }

    private static var zshScript: String {
        let specifications = Flag.all.flatMap { flag in
            let value =
                switch flag.value {
                case .choice(let choices): ":\(flag.name):(\(choices.joined(separator: " ")))"
                case .path(let word): ":\(word):_files"
                case .text(let word): ":\(word): "
                case nil: ""
                }
            return flag.spellings.map { "  " + quoted("*\($0)[\(flag.summary)]\(value)") + " \\\n" }
        }
        return "#compdef tokq\n\n_arguments -S \\\n\(specifications.joined())  '1:file:_files'\n"
    }

    private static var fishScript: String {
        Flag.all.map { flag in
            let value =
                switch flag.value {
                case .choice(let choices): " -x -a \(quoted(choices.joined(separator: " ")))"
                case .path: " -r"
                case .text: " -x"
                case nil: ""
                }
            let letter = flag.letter.map { " -s \($0)" } ?? ""
            return "complete -c tokq\(letter) -l \(flag.name)\(value) -d \(quoted(flag.summary))\n"
        }.joined()
    }

    private static func quoted(_ text: String) -> String {
        "'" + text.replacingOccurrences(of: "'", with: "'\\''") + "'"
    }
}
