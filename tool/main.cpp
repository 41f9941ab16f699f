// The drawq command. docs/command.md describes it.
#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

#include "command/actions.hpp"
#include "command/outputs.hpp"
#include "command/record.hpp"
#include "view/viewer.hpp"

namespace drawq::command {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_wrong_command_line = 2;

Status run_action(const Options& options) {
    if (options.action == Action::render) return run_render(options);
    if (options.action == Action::explain) return run_explain(options);
    if (options.action == Action::record) return run_record(options);
    if (options.action == Action::view) {
#ifdef DRAWQ_TOOL_VIEW
        return run_view(options);
#else
        return {Error::missing_feature, "this drawq was built without a viewer; use drawq render"};
#endif
    }
    const Output text{std::string(standard_output), options.text};
    return write_outputs({&text, 1});
}

int run_command(int count, const char* const* arguments) {
    const Result<Options> options = parse_options(count, arguments);
    if (!options.ok()) {
        print_message(options.status().message() + "; see drawq --help");
        return exit_wrong_command_line;
    }
    const Status status = run_action(*options);
    if (!status.ok()) print_message(status.message());
    return status.ok() ? 0 : exit_failed;
}

}  // namespace
}  // namespace drawq::command

int main(int count, char** arguments) {
    // A closed pipe or a file size limit is then a failed write, after which temporary files are removed.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return drawq::command::run_command(count, arguments);
    } catch (const std::bad_alloc&) {
        std::fputs("drawq: out of memory\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "drawq: %s\n", error.what());
    }
    return drawq::command::exit_failed;
}
