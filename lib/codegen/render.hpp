#pragma once

#include <concepts>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace atidlas::codegen {

/// The text that stands for `$name`.
struct binding {
  binding(std::string_view placeholder, std::string value)
      : name(placeholder), text(std::move(value)) {}
  binding(std::string_view placeholder, std::string_view value) : name(placeholder), text(value) {}
  binding(std::string_view placeholder, char const* value) : name(placeholder), text(value) {}
  binding(std::string_view placeholder, std::integral auto value)
      : name(placeholder), text(std::to_string(value)) {}

  std::string_view name;
  std::string text;
};

/// Replaces each `$name` in `pattern`. Inserted text is never searched for more names.
std::string render(std::string_view pattern, std::span<const binding> bindings);
inline std::string render(std::string_view pattern, std::initializer_list<binding> bindings) {
  return render(pattern, std::span(bindings));
}

/// Indents by braces and drops empty lines, so that source made of pieces reads as if written
/// whole.
std::string indented(std::string_view source);

}  // namespace atidlas::codegen
