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
#include "runtime/hash.hpp"

namespace atidlas::runtime {

signature signature_of(ir::kernel const& k, launch_plan const& plan) {
  ir::number_buffer buffer{};
  return {pack_numbers(k, {}, buffer).size(), plan.image[0] > 0};
}

std::size_t kernel_chooser::key_hash::operator()(key const& words) const {
  return hash(std::as_bytes(std::span(words)));
}

kernel_chooser::outcome const* kernel_chooser::known(ir::kernel const& k,
                                                     templates::recipe const& recipe,
                                                     bool is_given) {
  key_.assign(recipe.values.begin(), recipe.values.end());
  key_.push_back(is_given ? 1 : 0);
  ir::append_address(recipe.family, key_);
  append_key(k, key_);
  const auto found = outcomes_.find(key_);
  return found == outcomes_.end() ? nullptr : &found->second;
}

templates::refusal kernel_chooser::why_refused(ir::kernel const& k, templates::recipe const& recipe,
                                               bool is_given) {
  if (auto why = finder_->why_unsuited(k, recipe)) return why;
  return is_given ? std::nullopt : trials_.why_failed(k, recipe);
}

kernel_chooser::outcome kernel_chooser::build(ir::kernel const& k, templates::recipe const& recipe,
                                              bool is_given) {
  if (auto why = why_refused(k, recipe, is_given)) return {.refusal = *why};
  const std::string source = source_of(k, recipe);
  if (log_ == log_level::source) std::fputs(source.c_str(), stderr);
  try {
    return {.program = &programs_->get(
                source, signature_of(k, launches_of(k, recipe, finder_->device().limits())))};
  } catch (compile_error const& e) {
    return {.refusal = codegen::in_users_terms(e.what(), source), .compiler_refused = true};
  } catch (device_error const& e) {
    return {.refusal = e.what()};
  }
}

choice kernel_chooser::choose(ir::kernel const& k, templates::recipe const* given) {
  driver::program* program = nullptr;
  const offer chosen = finder_->first(k, given, [&](offer const& candidate) {
    outcome const* result = known(k, candidate.recipe, given != nullptr);
    if (result == nullptr) {
      result = &outcomes_.emplace(key_, build(k, candidate.recipe, given != nullptr)).first->second;
      if (result->program == nullptr && log_ != log_level::none) {
        fmt::print(stderr, "atidlas: passed over {}: {}\n", candidate.origin, result->refusal);
      }
    }
    program = result->program;
    return program != nullptr;
  });
  if (program == nullptr) give_up(k, given);
  return {chosen, program};
}

bool kernel_chooser::forget_if_full() {
  if (outcomes_.size() < most_outcomes) return false;
  outcomes_.clear();
  programs_->forget();
  return true;
}

// Forgets the refusals, because when everything fails the cause may well be a passing one.
void kernel_chooser::give_up(ir::kernel const& k, templates::recipe const* given) {
  outcome last;
  std::vector<key> tried;
  finder_->first(k, given, [&](offer const& candidate) {
    if (outcome const* const result = known(k, candidate.recipe, given != nullptr)) last = *result;
    tried.push_back(key_);
    return false;
  });
  for (key const& each : tried) outcomes_.erase(each);
  std::string uses;
  for (ir::definition const* const function : codegen::user_functions(k)) {
    uses += (uses.empty() ? " with " : " and ") + function->name;
  }
  const std::string message = fmt::format(
      "{} cannot run this {} {}{}{}: {}", finder_->device().name(), core::info(k.type).name,
      k.operation(), uses, given != nullptr ? " as asked" : "", last.refusal);
  if (last.compiler_refused) throw compile_error(message);
  throw device_error(message);
}

offer kernel_chooser::foresee(ir::kernel const& k, templates::recipe const* given,
                              std::string& passed_over) {
  return finder_->first(k, given, [&](offer const& candidate) {
    outcome const* const result = known(k, candidate.recipe, given != nullptr);
    const std::string why = result != nullptr
                                ? result->refusal
                                : why_refused(k, candidate.recipe, given != nullptr).value_or("");
    if (!why.empty()) passed_over += fmt::format("  passed over {}: {}\n", candidate.origin, why);
    return why.empty();
  });
}

}  // namespace atidlas::runtime
