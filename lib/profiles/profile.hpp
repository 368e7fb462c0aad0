#pragma once

#include <atidlas/device.hpp>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "templates/registry.hpp"

namespace atidlas::profiles {

/// What a profile can know of a kernel when it chooses.
struct problem {
  problem_size size;
  std::int64_t elements = 0;  ///< All that are swept, or of a product's result.
  bool aligned = false;       ///< Every contiguous operand is.
  bool transposed = false;    ///< Some array's layout is not the target's.
  bool transposed_a = false;  ///< That of a product's left operand is not.
  bool transposed_b = false;
  bool reduced = false;     ///< A product is reduced, and not stored.
  bool revisited = false;   ///< A line's result feeds that line, which is swept again.
  bool structured = false;  ///< Some array is triangular, symmetric, banded or packed.
};

struct bounds {
  std::int64_t min = 0;
  std::int64_t max = std::numeric_limits<std::int64_t>::max();
};

/// One `<when>`. It holds if all of its parts do.
struct condition {
  bounds m;
  bounds n;
  bounds k;
  bounds elements;
  std::optional<bool> aligned;
  std::optional<bool> transposed;
  std::optional<bool> transposed_a;
  std::optional<bool> transposed_b;
  std::optional<bool> reduced;
  std::optional<bool> revisited;
  std::optional<bool> structured;
};

/// The elements that an `<operation>` can have.
enum class directive : std::uint8_t { kernel, as_gemv, expanded, in_loader };

/// One such element. Only a `<kernel>`'s recipe has a template.
struct entry {
  std::string_view operation;
  directive kind = directive::kernel;
  templates::recipe recipe;
  std::vector<element_type> types;    ///< Empty for all.
  std::vector<condition> conditions;  ///< Any one is enough. Empty for always.
  std::string origin;                 ///< "file:line".
};

/// The devices that a profile is for. Names are folded, and an empty one matches any.
struct selector {
  std::string device;
  std::string architecture;
  std::string vendor;
  std::optional<device_kind> kind;
};

/// One `<profile>`.
struct profile {
  selector devices;
  std::vector<entry> entries;
};

/// Profiles of equal rank: those of one file, or of one folder.
using profile_set = std::vector<profile>;

}  // namespace atidlas::profiles
