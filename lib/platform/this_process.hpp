#pragma once

#include <filesystem>
#include <string_view>

namespace atidlas::platform {

bool is_main_thread();

/// From now on, the child of each fork calls `handler`, while it has just one thread.
void after_fork_in_child(void (*handler)());

bool has_limited_address_space();

/// False if the application has asked the system to discard the status of its children.
bool can_wait_for_children();

/// The first program of that name in the PATH, or an empty path.
std::filesystem::path find_program(std::string_view name);

/// An environment variable, or nothing if it is not set or the program is set-user-ID.
std::string_view trusted_environment(char const* name);

/// This process will be killed when its parent ends, and will leave no core file if it crashes.
void become_disposable();

}  // namespace atidlas::platform
