import Foundation
import TokenSearch
import TokenSearchExamples
import TokqTable

/// The command: from its arguments to its exit status.
@MainActor
package enum Tokq {
    enum Status: Int32 {
        case found = 0
        case nothingFound = 1
        case failed = 2
        case cancelled = 130

        init(found: Bool) { self = found ? .found : .nothingFound }
    }

    package static func main() async -> Int32 {
        await run(Array(CommandLine.arguments.dropFirst()), on: .standard())
    }

    static func run(_ arguments: [String], on console: Console) async -> Int32 {
        do {
            let invocation = try Invocation(arguments: arguments, timeZone: console.timeZone)
            return try await run(invocation, on: console).rawValue
        } catch is Console.ClosedPipe {
            return Status.found.rawValue
        } catch {
            console.tell("\(error)")
            return Status.failed.rawValue
        }
    }

    private static func run(_ invocation: Invocation, on console: Console) async throws -> Status {
        if let page = invocation.page {
            try console.writeOutput(page.text)
            return .found
        }
        guard invocation.store == nil else { throw Failure("this build has no stores") }
        func search(_ source: Source<some SearchBackend>) async throws -> Status {
            let job = try Job(source, invocation, on: console)
            return try await console.hasTerminal && !invocation.runsOnce ? job.runOnScreen() : job.runOnce()
        }
        switch invocation.demo {
        case nil, .cities:
            return try await search(Input(invocation, on: console).source)
        case .movies:
            return try await search(
                Source(example: .movies, Movie.samples, Movie.schema, Movie.configuration))
        case .meals:
            return try await search(Source(example: .meals, Meal.samples, Meal.schema, Meal.configuration))
        case .recipes:
            return try await search(
                Source(example: .recipes, Recipe.samples, Recipe.schema, Recipe.configuration))
        case .plans:
            return try await search(Source(example: .plans, Plan.samples, Plan.schema, Plan.configuration))
        case .files:
            let source = try Source(
                example: .files, FileItem.samples, FileItem.schema, FileItem.configuration
            ) {
                $0.payload(as: FileItem.Folder.self)?.path
            }
            return try await search(source)
        }
    }
}

extension Invocation.Page {
    fileprivate var text: String {
        switch self {
        case .help: Manual.help
        case .version: "tokq \(Manual.version)\n"
        case .manual: Manual.manPage
        case .completions(let shell): shell.completionScript
        }
    }
}
