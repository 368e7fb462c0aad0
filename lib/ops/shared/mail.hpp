#pragma once

#include <atidlas/templates.hpp>
#include <cstdint>
#include <string>
#include <string_view>

// How the parts of one matrix, each a work-group, pass values to one another while they run. They
// must all run at once, which OpenCL does not promise.
//
// Values travel in words of 64 bits, whose upper half is the number of the round. So a word is its
// own signal, and needs no fence. Rounds alternate between two mailboxes: each waits for every
// part, so none can be two rounds ahead of another.

namespace atidlas::ops::mail {

inline constexpr int most_parts = 128;

/// The workspace, for the end of a kernel's arguments.
inline constexpr std::string_view argument = ", global ulong* mail";

/// The last of a team kernel's declarations. A work-group takes its number from a counter, so that
/// the parts of a matrix start together.
inline constexpr std::string_view take_ticket = R"(
  local uint ticket;
  if (lane == 0) ticket = parts > 1 ? atomic_inc((global uint*)mail) : group;
  barrier(CLK_LOCAL_MEM_FENCE);
  group = ticket;)";

/// Defines `post_NAME(to, value, round)` and `await_NAME(from, round)`, for a type of so many
/// words.
std::string functions(std::string_view name, std::string_view type, int words);

/// Defines `box`, the mailbox of the team's matrix in a round, which has so many words for each
/// part.
std::string open_box(std::string_view round, int words);

std::string clearing_kernel(kernel_form const& form, int group_size);

/// Gives a team kernel's plan the mailboxes, and a first launch that clears them, if it has parts.
launch_plan with_boxes(launch_plan plan, kernel_form const& form, int group_size, int words);

}  // namespace atidlas::ops::mail
