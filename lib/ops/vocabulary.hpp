#pragma once

#include <atidlas/templates.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "codegen/render.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"

namespace atidlas::ops {

using codegen::render;

/// The names that a template's patterns can use without binding them.
///
/// Each parameter goes by its own name. A form adds `$arguments`, `$prologue`, its type `$T`, that
/// one's real part `$R`, and its `$zero`. A `vector_width` is also `$width`, and with a form gives
/// `$V` and `$zero_vector`.
class vocabulary {
 public:
  template <detail::reflected Parameters>
  vocabulary(Parameters const& p) {  // NOLINT(*-explicit-*): `render(p, ...)` relies on it.
    names_.reserve(32);
    detail::for_each_parameter(p, [&](std::size_t /*position*/, char const* name, auto value) {
      names_.emplace_back(name, static_cast<int>(value));
    });
    if constexpr (requires { p.vector_width; }) add({{"width", p.vector_width}});
  }

  template <detail::reflected Parameters>
  vocabulary(Parameters const& p, kernel_form const& form) : vocabulary(p) {
    add({{"arguments", form.arguments()},
         {"prologue", form.prologue()},
         {"T", form.type_name()},
         {"R", codegen::type_name(core::real_part(form.type()))},
         {"zero", codegen::zero(form.type())}});
    if constexpr (requires { p.vector_width; }) {
      add({{"V", form.type_name(p.vector_width)},
           {"zero_vector", codegen::zero(form.type(), p.vector_width)}});
    }
  }

  /// They hide any that have the same names.
  vocabulary& add(std::initializer_list<codegen::binding> more) {
    names_.insert(names_.begin(), more);
    return *this;
  }

  std::span<const codegen::binding> names() const { return names_; }

 private:
  std::vector<codegen::binding> names_;
};

inline std::string render(vocabulary known, std::string_view pattern,
                          std::initializer_list<codegen::binding> more = {}) {
  return render(pattern, known.add(more).names());
}

}  // namespace atidlas::ops
