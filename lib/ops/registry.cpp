#include "ops/registry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>
#include <deque>
#include <mutex>

#include "core/text.hpp"

namespace atidlas::ops {
namespace {

/// Tells the templates what they leave to their operation.
descriptor completed(descriptor operation) {
  for (any_template& family : operation.templates) {
    family.operation = operation.name;
    family.result_shape = operation.result_shape;
  }
  return operation;
}

struct registry {
  const std::vector<descriptor> built_in{
#define ATIDLAS_OPERATION(name) completed(describe_##name()),
#include "ops/operations.def"
#undef ATIDLAS_OPERATION
  };
  std::recursive_mutex mutex;
  std::deque<descriptor> registered;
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
  if (std::ranges::count(all_templates(), family.name, &any_template::name) > 0)
    return "another template has that name";
  if (const refusal why = why_invalid({&family, family.defaults})) {
    return "its default parameters are impossible: " + *why;
  }
  return std::nullopt;
}

}  // namespace

std::vector<descriptor const*> all_operations() {
  const std::lock_guard lock(known().mutex);
  std::vector<descriptor const*> all;
  for (descriptor const& operation : known().built_in) all.push_back(&operation);
  for (descriptor const& operation : known().registered) all.push_back(&operation);
  return all;
}

std::vector<any_template const*> all_templates() {
  std::vector<any_template const*> all;
  for (descriptor const* const operation : all_operations()) {
    for (any_template const& family : operation->templates) all.push_back(&family);
  }
  return all;
}

descriptor const* find_operation(std::string_view name) {
  const auto find_in = [&](auto const& some) -> descriptor const* {
    const auto found = std::ranges::find(some, name, &descriptor::name);
    return found == some.end() ? nullptr : &*found;
  };
  if (descriptor const* const found = find_in(known().built_in)) return found;
  const std::lock_guard lock(known().mutex);
  return find_in(known().registered);
}

ir::composite const& composite_named(std::string_view name) {
  for (descriptor const& operation : known().built_in) {
    const auto found = std::ranges::find(operation.composites, name, &ir::composite::name);
    if (found != operation.composites.end()) return **found;
  }
  throw error(fmt::format("there is no operation {}", name));
}

std::string_view name_of(work kind) {
  return std::ranges::find(known().built_in, kind, &descriptor::serves)->name;
}

std::string_view operation_of(ir::kernel const& k) {
  if (k.has_product()) return name_of(work::product);
  if (k.core >= 0) return k.code[k.core].custom->name;
  if (k.reduces == ir::lines::none) return name_of(work::elementwise);
  if (k.paired_run > 0) return name_of(work::pairwise_reduction);
  return name_of(k.reduces == ir::lines::whole ? work::whole_reduction : work::line_reduction);
}

kernel_config fallback_of(descriptor const& operation) {
  std::vector<any_template> const& templates = operation.templates;
  if (!operation.fallback) return {&templates.front(), templates.front().defaults};
  auto const& [type, values] = *operation.fallback;
  return {&*std::ranges::find(templates, type, &any_template::parameters_type), values};
}

std::vector<kernel_config> configs_of(detail::given_parameters const& parameters) {
  std::vector<kernel_config> configs;
  for (any_template const* const family : all_templates()) {
    if (family->parameters_type == parameters.type) configs.push_back({family, parameters.values});
  }
  return configs;
}

bool is_built_in(std::string_view operation) {
  return std::ranges::count(known().built_in, operation, &descriptor::name) > 0;
}

bool is_registered(any_template const& family) { return !is_built_in(family.operation); }

void add_operation(descriptor operation) {
  const std::lock_guard lock(known().mutex);
  known().registered.push_back(completed(std::move(operation)));
}

bool add_template(any_template const& family) {
  const std::lock_guard lock(known().mutex);
  if (std::ranges::count(all_templates(), family.own_type, &any_template::own_type) > 0)
    return false;
  if (const refusal why = why_refused(family)) {
    throw profile_error(fmt::format("cannot register the template \"{}\": {}", family.name, *why));
  }
  add_operation(
      {.name = family.operation, .result_shape = family.result_shape, .templates = {family}});
  return true;
}

refusal why_invalid(kernel_config const& r) {
  for (std::size_t i = 0; auto const& [name, words] : r.family->parameters) {
    const bool is_count = words.empty() && r.family->defaults.at(i) > 0;
    const int least = is_count && !is_registered(*r.family) ? 1 : 0;
    const int most = words.empty() ? largest_parameter : static_cast<int>(words.size()) - 1;
    if (const int value = r.values.at(i++); value < least || value > most)
      return fmt::format("{} is {}, and must be from {} to {}", name, value, least, most);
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

}  // namespace atidlas::ops
