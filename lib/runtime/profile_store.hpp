#pragma once

#include <atidlas/device.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "profiles/profile.hpp"
#include "profiles/sources.hpp"

namespace atidlas::runtime {

/// Adds a user's template, and puts in force the profiles that were waiting for it.
void enrol(detail::any_template const& family);

/// The documents in force in the process, by source, from the highest rank.
std::vector<std::vector<profiles::document>> profile_sources();

/// It changes whenever they do.
std::int64_t profile_generation();

/// A device's share of them, in the order in which the entries are tried.
std::vector<profiles::entry> entries_in_force(device const& target);

/// Those of the device's entries whose templates are not registered.
std::vector<profiles::waiting_entry> entries_waiting(device const& target);

/// The entries in force of any profiles. The defaults of registered templates come last.
std::vector<profiles::entry> entries_of(std::span<const profiles::profile_set> ranked,
                                        device const& target);

}  // namespace atidlas::runtime
