#include "templates/registry.hpp"

#include <fmt/core.h>

#include <atidlas/templates/gemm.hpp>
#include <atidlas/templates/matrix_axpy.hpp>

namespace atidlas::templates {
namespace {

template <kernel_template T>
any_template erased() {
  using typed = typename T::parameters;
  static constexpr auto from = detail::parameters_from<typed>;
  return {
      .name = T::name,
      .operation = T::operation,
      .parameters_type = typeid(typed),
      .parameters = detail::describe_parameters<typed>(),
      .defaults = detail::values_of(typed{}),
      .why_senseless = [](auto const& p) { return T::why_invalid(from(p)); },
      .why_unsuited = [](auto const& p, auto const& form,
                         auto const& device) { return T::why_invalid(from(p), form, device); },
      .source = [](auto const& p, auto const& form) { return T::source(from(p), form); },
      .launches = [](auto const& p, auto const& form,
                     auto const& device) { return T::launches(from(p), form, device); },
  };
}

}  // namespace

std::span<const any_template> all_templates() {
  // Never destroyed: a global array's destructor may still run a statement.
  static auto const* const known = new std::vector{erased<matrix_axpy>(), erased<gemm>(),
                                                   erased<gemm_cpu>(), erased<gemm_fallback>()};
  return *known;
}

refusal why_invalid(recipe const& r) {
  for (std::size_t i = 0; auto const& [name, words] : r.family->parameters) {
    const int value = r.values.at(i++);
    const int most = words.empty() ? largest_parameter : static_cast<int>(words.size()) - 1;
    if (value < 0 || value > most) {
      return fmt::format("{} is {}, and must be from 0 to {}", name, value, most);
    }
  }
  return r.family->why_senseless(r.values);
}

std::string describe(recipe const& r) {
  std::string text = fmt::format(R"(template="{}")", r.family->name);
  for (std::size_t i = 0; auto const& [name, words] : r.family->parameters) {
    const int value = r.values.at(i++);
    text += fmt::format(R"( {}="{}")", name,
                        words.empty() ? std::to_string(value) : std::string(words.at(value)));
  }
  return text;
}

}  // namespace atidlas::templates
