#include "ops/registry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>
#include <atidlas/templates/gemm.hpp>
#include <atidlas/templates/gemm_nvidia.hpp>
#include <atidlas/templates/gemv.hpp>
#include <atidlas/templates/matrix_axpy.hpp>
#include <atidlas/templates/reduction.hpp>
#include <atidlas/templates/row_groups.hpp>
#include <atidlas/templates/symv.hpp>
#include <atidlas/templates/triangular.hpp>
#include <atidlas/templates/trsm_nvidia.hpp>
#include <deque>
#include <mutex>

#include "core/text.hpp"
#include "ops/factor/factor.hpp"
#include "ops/gemm/staging.hpp"
#include "ops/gemm/structure.hpp"
#include "ops/scatter/scatter.hpp"

namespace atidlas {

/// What the planner asks of a template that works in place.
struct detail::planner_hooks {
  template <class T>
  static any_template in_place() {
    static constexpr auto from = parameters_from<typename T::parameters>;
    any_template family = erased<T>();
    family.takes_whole = [](parameter_values const& p, kernel_form const& form,
                            device_limits const& device) {
      return T::takes_whole(from(p), form, device);
    };
    if constexpr (requires { &T::adapted; }) {
      family.adapted = [](parameter_values const& p, kernel_form const& form,
                          device_limits const& device) {
        return values_of(T::adapted(from(p), form, device));
      };
    }
    return family;
  }
};

}  // namespace atidlas

namespace atidlas::templates {
namespace {

using detail::erased;
using detail::planner_hooks;

template <class T>
any_template in_blocks() {
  any_template family = erased<T>();
  family.is_wasteful = [](kernel_form const& form, device_limits const& /*device*/) {
    return is_too_sparse_for_blocks(kernel_of(form));
  };
  return family;
}

template <class T>
kernel_config config_of(typename T::parameters const& p) {
  const std::vector all = all_templates();
  return {*std::ranges::find(all, T::name, &any_template::name), detail::values_of(p)};
}

/// Its self-check has the default parameters, but for the one that decides which instructions it
/// uses.
template <class T, auto Deciding>
any_template on_matrix_units() {
  any_template family = erased<T>();
  family.is_wasteful = [](kernel_form const& form, device_limits const& device) {
    return is_too_sparse_for_blocks(kernel_of(form)) ||
           staging(kernel_of(form)).is_wasteful(device);
  };
  family.self_check = [](parameter_values const& p) {
    typename T::parameters least;
    least.*Deciding = detail::parameters_from<typename T::parameters>(p).*Deciding;
    return config_of<T>(least);
  };
  return family;
}

any_template solves_on_matrix_units() {
  any_template family = planner_hooks::in_place<trsm_mma>();
  family.self_check = [](parameter_values const& /*p*/) {
    return config_of<gemm_mma>({.wide_steps = true});
  };
  return family;
}

struct registry {
  const std::vector<any_template> built_in{
      erased<matrix_axpy>(),
      erased<reduction>(),
      erased<reduction_cpu>(),
      erased<gemv>(),
      erased<gemv_cpu>(),
      in_blocks<gemm>(),
      in_blocks<gemm_cpu>(),
      erased<gemm_fallback>(),
      on_matrix_units<gemm_mma, &gemm_mma::parameters::wide_steps>(),
      on_matrix_units<gemm_wgmma, &gemm_wgmma::parameters::block_cols>(),
      erased<row_groups>(),
      erased<symv>(),
      planner_hooks::in_place<trsv>(),
      planner_hooks::in_place<trsv_cpu>(),
      planner_hooks::in_place<trsm>(),
      planner_hooks::in_place<trsm_cpu>(),
      solves_on_matrix_units(),
      planner_hooks::in_place<cholesky_block>(),
      planner_hooks::in_place<lu_panel>(),
      planner_hooks::in_place<scatter>()};
  std::mutex mutex;
  std::deque<any_template> registered;
};

registry& known() {
  // Never destroyed: a global array's destructor may still run a statement.
  static auto* const all = new registry;  // NOLINT(*-avoid-non-const-global-variables)
  return *all;
}

refusal why_refused(any_template const& family) {
  for (const std::string_view name : {family.name, family.operation}) {
    if (!core::is_identifier(name) || core::folded(name) != name) {
      return fmt::format("\"{}\" is not an identifier in lower case", name);
    }
  }
  if (is_built_in(family.operation))
    return fmt::format("the operation {} is built in", family.operation);
  if (std::ranges::count(known().built_in, family.name, &any_template::name) +
          std::ranges::count(known().registered, family.name, &any_template::name) >
      0) {
    return "another template has that name";
  }
  if (const refusal why = why_invalid({&family, family.defaults})) {
    return "its default parameters are impossible: " + *why;
  }
  return std::nullopt;
}

}  // namespace

std::vector<any_template const*> all_templates() {
  const std::lock_guard lock(known().mutex);
  std::vector<any_template const*> all;
  for (any_template const& family : known().built_in) all.push_back(&family);
  for (any_template const& family : known().registered) all.push_back(&family);
  return all;
}

bool is_built_in(std::string_view operation) {
  return std::ranges::count(known().built_in, operation, &any_template::operation) > 0 ||
         std::ranges::count(composites, operation) > 0;
}

bool is_registered(any_template const& family) { return !is_built_in(family.operation); }

bool add_template(any_template const& family) {
  const std::lock_guard lock(known().mutex);
  if (std::ranges::count(known().registered, family.own_type, &any_template::own_type) > 0)
    return false;
  if (const refusal why = why_refused(family)) {
    throw profile_error(fmt::format("cannot register the template \"{}\": {}", family.name, *why));
  }
  known().registered.push_back(family);
  return true;
}

refusal why_invalid(kernel_config const& r) {
  for (std::size_t i = 0; auto const& [name, words] : r.family->parameters) {
    const int value = r.values.at(i++);
    const int most = words.empty() ? largest_parameter : static_cast<int>(words.size()) - 1;
    if (value < 0 || value > most) {
      return fmt::format("{} is {}, and must be from 0 to {}", name, value, most);
    }
  }
  return r.family->why_senseless(r.values);
}

std::vector<std::pair<std::string_view, std::string>> attributes_of(kernel_config const& r) {
  std::vector<std::pair<std::string_view, std::string>> all{
      {"template", std::string(r.family->name)}};
  for (std::size_t i = 0; auto const& [name, words] : r.family->parameters) {
    const int value = r.values.at(i++);
    all.emplace_back(name, words.empty() ? std::to_string(value) : std::string(words.at(value)));
  }
  return all;
}

std::string describe(kernel_config const& r) {
  std::string text;
  for (auto const& [name, value] : attributes_of(r))
    text += fmt::format(R"({}{}="{}")", text.empty() ? "" : " ", name, value);
  return text;
}

}  // namespace atidlas::templates
