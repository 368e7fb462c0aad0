#include "profiles/misspelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

namespace atidlas::profiles {
namespace {

enum class slip : std::uint8_t { none, at_an_end, inside };

/// Whether one letter was added, dropped or changed, or two were swapped, and where in its word.
slip slip_between(std::string_view a, std::string_view b) {
  const std::size_t start = std::ranges::mismatch(a, b).in1 - a.begin();
  std::string_view x = a.substr(start);
  std::string_view y = b.substr(start);
  while (!x.empty() && !y.empty() && x.back() == y.back()) {
    x.remove_suffix(1);
    y.remove_suffix(1);
  }
  if (x.size() == 2 && y.size() == 2 && x[0] == y[1] && x[1] == y[0] && a.size() > 2) {
    const bool is_own_word = start > 0 && a[start - 1] == '_' && start + 2 == a.size();
    return is_own_word || x.find_first_of("0123456789") != std::string_view::npos ? slip::none
                                                                                  : slip::inside;
  }
  const std::string changed = fmt::format("{}{}", x, y);
  if (x.size() > 1 || y.size() > 1 || changed.empty() ||
      changed.find_first_of("0123456789") != std::string::npos) {
    return slip::none;
  }
  const bool starts_word = start == 0 || a[start - 1] == '_';
  const bool ends_word = start + x.size() == a.size() || a[start + x.size()] == '_';
  if (starts_word && ends_word) return slip::none;
  return starts_word || ends_word ? slip::at_an_end : slip::inside;
}

}  // namespace

std::optional<std::string> misspelling_of(ops::any_template const& family,
                                          waiting_entry const& waiting) {
  auto const& [operation, name, origin] = waiting;
  const slip in_name = slip_between(name, family.name);
  // Two operations, like fft and ifft, are more often a letter apart than two variants of one are.
  const bool is_meant =
      operation == family.operation
          ? in_name != slip::none
          : name == family.name || (in_name != slip::none &&
                                    slip_between(operation, family.operation) == slip::inside);
  if (!is_meant) return std::nullopt;
  return fmt::format(
      R"({}: the operation "{}" has no template "{}"; did you mean the operation "{}" and its )"
      R"(template "{}"? If not, register that one too before this runs)",
      origin, operation, name, family.operation, family.name);
}

}  // namespace atidlas::profiles
