#include "runtime/kernel_chooser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/detail/definition.hpp>
#include <atidlas/error.hpp>
#include <cstdio>
#include <optional>
#include <utility>

#include "codegen/program.hpp"
#include "codegen/user_functions.hpp"
#include "core/element_types.hpp"
#include "driver/failed_call.hpp"
#include "ir/arguments.hpp"
#include "runtime/loop_guard.hpp"

namespace atidlas::runtime {

signature signature_of(ir::kernel const& k, launch_plan const& plan) {
  ir::number_buffer buffer{};
  return {pack_numbers(k, {}, buffer).size(), plan.image[0] > 0};
}

kernel_chooser::outcome const* kernel_chooser::known(ir::kernel const& k,
                                                     ops::kernel_config const& config,
                                                     bool is_given) {
  key_.assign(config.values.begin(), config.values.end());
  key_.push_back(is_given ? 1 : 0);
  ir::append_address(config.family, key_);
  append_key(k, key_);
  const auto found = outcomes_.find(key_);
  return found == outcomes_.end() ? nullptr : &found->second;
}

kernel_chooser::outcome kernel_chooser::screen(ir::kernel const& k,
                                               ops::kernel_config const& config, bool is_given) {
  if (auto why = finder_->why_unsuited(k, config)) return {.refusal = *why};
  const self_checks::verdict verdict =
      is_given ? self_checks::verdict() : self_checks_.judge(k, config);
  return {.refusal = verdict.failure, .may_pass = verdict.may_pass};
}

kernel_chooser::outcome kernel_chooser::build(ir::kernel const& k, ops::kernel_config const& config,
                                              bool is_given) {
  if (outcome early = screen(k, config, is_given); !early.refusal.empty()) return early;
  std::string source = source_of(k, config);
  if (checks_loops_) source = with_loop_checks(std::move(source));
  if (log_ == log_level::source) std::fputs(source.c_str(), stderr);
  try {
    return {.program = &programs_->get(source,
                                       signature_of(k, launches_of(k, config, device().limits())))};
  } catch (compile_error const& e) {
    return {.refusal = codegen::in_users_terms(e.what(), source), .compiler_refused = true};
  } catch (driver::failed_call const& e) {
    return {.refusal = e.what(), .may_pass = e.may_pass()};
  } catch (device_error const& e) {
    return {.refusal = e.what()};
  }
}

driver::program* kernel_chooser::program_for(ir::kernel const& k, offer const& candidate,
                                             bool is_given) {
  outcome const* const earlier = known(k, candidate.config, is_given);
  if (earlier != nullptr && statements_ < earlier->expiry) return earlier->program;
  outcome result = build(k, candidate.config, is_given);
  if (result.may_pass) {
    result.pause = earlier != nullptr ? 16 * earlier->pause : 1;
    result.expiry = statements_ + result.pause;
    next_expiry_ = std::min(next_expiry_, result.expiry);
  }
  if (result.program == nullptr && log_ != log_level::none)
    fmt::print(stderr, "atidlas: passed over {}: {}\n", candidate.origin, result.refusal);
  return outcomes_.insert_or_assign(key_, std::move(result)).first->second.program;
}

choice kernel_chooser::choose(ir::kernel const& k, ops::kernel_config const* given) {
  driver::program* program = nullptr;
  const offer chosen = finder_->first(k, given, [&](offer const& candidate) {
    program = program_for(k, candidate, given != nullptr);
    return program != nullptr;
  });
  if (program == nullptr) give_up(k, given);
  return {chosen, program};
}

std::optional<choice> kernel_chooser::choose_among(
    ir::kernel const& k, std::function<bool(ops::kernel_config const&)> const& is_wanted) {
  driver::program* program = nullptr;
  const offer chosen = finder_->first(k, nullptr, [&](offer const& candidate) {
    if (!finder_->why_unsuited(k, candidate.config) && is_wanted(candidate.config))
      program = program_for(k, candidate, /*is_given=*/false);
    return program != nullptr;
  });
  if (program == nullptr) return std::nullopt;
  return choice{chosen, program};
}

bool kernel_chooser::begin_statement() {
  const bool has_expired = ++statements_ >= next_expiry_;
  if (has_expired) {
    self_checks_.forget_passing_failures();
    next_expiry_ = never;
    for (auto const& [words, each] : outcomes_) {
      if (each.expiry > statements_) next_expiry_ = std::min(next_expiry_, each.expiry);
    }
  }
  if (outcomes_.size() < most_outcomes) return has_expired;
  outcomes_.clear();
  programs_->forget();
  return true;
}

// Forgets the refusals, because when everything fails the cause may well be a passing one.
void kernel_chooser::give_up(ir::kernel const& k, ops::kernel_config const* given) {
  outcome last;
  std::vector<key> tried;
  finder_->first(k, given, [&](offer const& candidate) {
    if (outcome const* const result = known(k, candidate.config, given != nullptr)) last = *result;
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
      ops::operation_of(k), uses, given != nullptr ? " as asked" : "", last.refusal);
  if (last.compiler_refused) throw compile_error(message);
  throw device_error(message);
}

offer kernel_chooser::foresee(ir::kernel const& k, ops::kernel_config const* given,
                              std::string& passed_over) {
  return finder_->first(k, given, [&](offer const& candidate) {
    outcome const* const result = known(k, candidate.config, given != nullptr);
    const std::string why =
        result != nullptr ? result->refusal : screen(k, candidate.config, given != nullptr).refusal;
    if (!why.empty()) passed_over += fmt::format("  passed over {}: {}\n", candidate.origin, why);
    return why.empty();
  });
}

}  // namespace atidlas::runtime
