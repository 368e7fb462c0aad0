#include "codegen/render.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/text.hpp"

namespace atidlas::codegen {
namespace {

/// Removes and returns up to `length` characters from the front of `text`.
std::string_view take(std::string_view& text, std::size_t length) {
  const std::string_view front = text.substr(0, length);
  text.remove_prefix(front.size());
  return front;
}

}  // namespace

std::string render(std::string_view pattern, std::span<const binding> bindings) {
  std::string result;
  while (true) {
    result += take(pattern, pattern.find('$'));
    if (take(pattern, 1).empty()) return result;
    const std::string_view name =
        take(pattern, pattern.find_first_not_of(core::identifier_characters));
    const auto found = std::ranges::find(bindings, name, &binding::name);
    if (found == bindings.end()) throw std::logic_error("no binding for $" + std::string(name));
    result += found->text;
  }
}

std::string indented(std::string_view source) {
  std::string result;
  std::ptrdiff_t depth = 0;
  while (!source.empty()) {
    take(source, source.find_first_not_of(" \n"));
    const std::string_view line = take(source, source.find('\n'));
    if (line.empty()) continue;
    const std::ptrdiff_t level = std::max<std::ptrdiff_t>(depth - (line.front() == '}' ? 1 : 0), 0);
    result.append(static_cast<std::size_t>(2 * level), ' ').append(line) += '\n';
    depth += std::ranges::count(line, '{') - std::ranges::count(line, '}');
  }
  return result;
}

}  // namespace atidlas::codegen
