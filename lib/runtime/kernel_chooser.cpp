#include "runtime/kernel_chooser.hpp"

#include <fmt/core.h>

#include <atidlas/detail/definition.hpp>
#include <atidlas/error.hpp>
#include <cstdio>
#include <optional>

#include "codegen/program.hpp"
#include "codegen/user_functions.hpp"
#include "core/element_types.hpp"
#include "ir/arguments.hpp"
#include "profiles/lookup.hpp"
#include "runtime/hash.hpp"

namespace atidlas::runtime {
namespace {

profiles::problem problem_of(ir::kernel const& k) {
  const auto across = [&](int slot) {
    return k.operands[slot].strides == ir::stride_class::across;
  };
  profiles::problem p{.size = k.size,
                      .elements = core::count(k.swept()),
                      .aligned = true,
                      .revisited = k.sweeps > 1};
  for (int slot = 0; ir::operand const& o : k.operands) {
    const bool contiguous = across(slot) || o.strides == ir::stride_class::down;
    p.aligned = p.aligned && (o.aligned || !o.has_memory() || !contiguous);
    p.transposed = p.transposed || across(slot) || core::is_mirrored(o.view);
    p.structured = p.structured || !core::is_plain(o.view);
    ++slot;
  }
  if (k.has_product()) {
    p.transposed_a = across(k.code[k.core].inputs[0]);
    p.transposed_b = across(k.code[k.core].inputs[1]);
    p.reduced = k.reduces != ir::lines::none;
  } else if (k.reduces == ir::lines::rows) {
    p.size = {k.size.m, 1, core::breadth(k.visited, k.size.n)};
  } else if (k.reduces == ir::lines::cols) {
    p.size = {k.size.n, 1, core::breadth(k.visited, k.size.m)};
    p.transposed_a = true;
  } else if (k.core < 0) {
    p.size.m = core::breadth(k.visited, k.size.m);
  } else if (k.code[k.core].count > 0) {
    p.transposed_a = across(k.code[k.core].inputs[0]);
  }
  return p;
}

templates::refusal why_unsuited(ir::kernel const& k, templates::recipe const& recipe,
                                device const& target) {
  if (!target.limits().has_double && uses_double(k)) {
    return "it has no double precision; use float arrays and scalars";
  }
  return recipe.family->why_unsuited(recipe.values, kernel_form(k), target.limits());
}

}  // namespace

std::string source_of(ir::kernel const& k, templates::recipe const& recipe) {
  return codegen::program(k, recipe.family->source(recipe.values, kernel_form(k)));
}

launch_plan launches_of(ir::kernel const& k, templates::recipe const& recipe,
                        device_limits const& device) {
  launch_plan plan = recipe.family->launches(recipe.values, kernel_form(k), device);
  for (launch& one : plan.launches) one.groups[2] *= k.batches;
  return plan;
}

std::size_t kernel_chooser::key_hash::operator()(key const& words) const {
  return hash(std::as_bytes(std::span(words)));
}

kernel_chooser::outcome const* kernel_chooser::known(ir::kernel const& k,
                                                     templates::recipe const& recipe) {
  key_.assign(recipe.values.begin(), recipe.values.end());
  ir::append_address(recipe.family, key_);
  append_key(k, key_);
  const auto found = outcomes_.find(key_);
  return found == outcomes_.end() ? nullptr : &found->second;
}

kernel_chooser::outcome kernel_chooser::build(ir::kernel const& k,
                                              templates::recipe const& recipe) {
  if (auto why = why_unsuited(k, recipe, *device_)) return {.refusal = *why};
  const std::string source = source_of(k, recipe);
  if (log_ == log_level::source) std::fputs(source.c_str(), stderr);
  ir::number_buffer buffer{};
  try {
    const signature arguments{pack_numbers(k, {}, buffer).size(),
                              launches_of(k, recipe, device_->limits()).image[0] > 0};
    return {.program = &programs_->get(source, arguments)};
  } catch (compile_error const& e) {
    return {.refusal = codegen::in_users_terms(e.what(), source), .compiler_refused = true};
  } catch (device_error const& e) {
    return {.refusal = e.what()};
  }
}

/// The first candidate that `accept` returns true for, or one without a template.
template <class Accept>
choice kernel_chooser::first_candidate(ir::kernel const& k, templates::recipe const* given,
                                       Accept accept) {
  const auto candidate_of = [&](templates::recipe recipe, std::string_view origin) {
    if (const auto adapted = recipe.family->adapted)
      recipe.values = adapted(recipe.values, kernel_form(k), device_->limits());
    return choice{recipe, origin};
  };
  if (given != nullptr) {
    const choice only = candidate_of(*given, "the caller");
    return accept(only) ? only : choice{};
  }
  const profiles::problem problem = problem_of(k);
  for (profiles::entry const& e : profile_->entries()) {
    if (!applies(e, k.operation(), k.type, problem)) continue;
    if (const choice candidate = candidate_of(e.recipe, e.origin); accept(candidate))
      return candidate;
  }
  return {};
}

choice kernel_chooser::choose(ir::kernel const& k, templates::recipe const* given) {
  driver::program* program = nullptr;
  choice chosen = first_candidate(k, given, [&](choice const& candidate) {
    outcome const* result = known(k, candidate.recipe);
    if (result == nullptr) {
      result = &outcomes_.emplace(key_, build(k, candidate.recipe)).first->second;
      if (result->program == nullptr && log_ != log_level::none) {
        fmt::print(stderr, "atidlas: passed over {}: {}\n", candidate.origin, result->refusal);
      }
    }
    program = result->program;
    return program != nullptr;
  });
  if (program == nullptr) give_up(k, given);
  chosen.program = program;
  return chosen;
}

// Forgets the refusals, because when everything fails the cause may well be a passing one.
void kernel_chooser::give_up(ir::kernel const& k, templates::recipe const* given) {
  outcome last;
  first_candidate(k, given, [&](choice const& candidate) {
    if (outcome const* const result = known(k, candidate.recipe)) last = *result;
    outcomes_.erase(key_);
    return false;
  });
  std::string uses;
  for (ir::definition const* const function : codegen::user_functions(k)) {
    uses += (uses.empty() ? " with " : " and ") + function->name;
  }
  const std::string message =
      fmt::format("{} cannot run this {} {}{}: {}", device_->name(), core::info(k.type).name,
                  k.operation(), uses, last.refusal);
  if (last.compiler_refused) throw compile_error(message);
  throw device_error(message);
}

choice kernel_chooser::foresee(ir::kernel const& k, templates::recipe const* given,
                               std::string& passed_over) {
  return first_candidate(k, given, [&](choice const& candidate) {
    outcome const* const result = known(k, candidate.recipe);
    const std::string why = result != nullptr
                                ? result->refusal
                                : why_unsuited(k, candidate.recipe, *device_).value_or("");
    if (!why.empty()) passed_over += fmt::format("  passed over {}: {}\n", candidate.origin, why);
    return why.empty();
  });
}

}  // namespace atidlas::runtime
