#include "growth.hpp"

#include <algorithm>
#include <utility>

#include "evaluation.hpp"

namespace atidlas::python {
namespace {

constexpr int most_terms = 250;  // As many as a kernel holds.
constexpr int most_depth = 32;
constexpr double share_of_memory = 1.0 / 16;
constexpr std::int64_t forgotten_allowance = std::int64_t{64} << 20;

double most_bytes_on(site const& on) {
  return share_of_memory * static_cast<double>(on.where().device().limits().global_memory);
}

/// An exact count, in which a term that is read twice is met once.
class census {
 public:
  explicit census(term& root) {
    root.below.depth = count(root);
    root.below.terms = terms_;
    root.below.bytes = bytes_;
  }

  /// Of the terms that need memory, but that no array shows any more.
  double forgotten_bytes() const { return forgotten_bytes_; }
  /// The same, with each term divided among all its readers.
  double forgotten_share() const { return forgotten_share_; }
  bool is_elementwise() const { return is_elementwise_; }

 private:
  // It goes no deeper than the bound on depth.
  int count(term& t) {  // NOLINT(misc-no-recursion)
    if (!t.visit(walk_)) return t.below.depth;
    const auto bytes = static_cast<double>(t.bytes());
    bytes_ += bytes;
    if (t.needs_memory() && t.arrays == 0) forgotten_bytes_ += bytes;
    terms_ += t.is_stored() ? 0 : 1;
    is_elementwise_ = is_elementwise_ && (t.is_elementwise() || t.operands.empty());
    t.below.depth = 0;
    for (operand const& o : t.operands) {
      term& source = *o.source;
      t.below.depth = std::max(t.below.depth, count(source) + 1);
      if (!source.is_forgotten) continue;
      forgotten_share_ +=
          static_cast<double>(source.bytes()) / static_cast<double>(source.readers.size());
    }
    return t.below.depth;
  }

  std::uint64_t walk_ = new_walk();
  int terms_ = 0;
  double bytes_ = 0;
  double forgotten_bytes_ = 0;
  double forgotten_share_ = 0;
  bool is_elementwise_ = true;
};

}  // namespace

void limit_growth(term& t) {
  const double most_bytes = most_bytes_on(*t.owner);
  const auto is_too_long = [&] {
    return t.below.terms > most_terms || t.below.depth > (is_tracing() ? most_terms : most_depth);
  };
  while (!t.operands.empty() && (is_too_long() || t.below.bytes > most_bytes)) {
    const census all(t);
    const std::shared_ptr<term> largest =
        std::ranges::max_element(t.operands, {}, [](operand const& o) {
          return std::pair(o.source->below.depth, o.source->below.terms);
        })->source;
    // Storing a broadcast that is about to be reduced could take more memory than it frees.
    const bool holds_too_much =
        all.forgotten_bytes() > std::max(most_bytes, 4 * static_cast<double>(largest->bytes()));
    if (largest->operands.empty() || (!is_too_long() && !holds_too_much)) return;

    const int cuts = all.is_elementwise() ? largest->cuts + 1 : 0;
    evaluate_at_once(largest);
    t.cuts = largest->cuts = cuts;
  }
}

void limit_forgotten(site& on, term const* next) {
  forgotten_terms& forgotten = on.forgotten();
  // What is tolerated must grow by a share of itself, so that all the weighing takes linear time.
  const std::int64_t excess = forgotten.bytes - forgotten.tolerated_bytes;
  if (excess <= forgotten.tolerated_bytes / 2 ||
      excess <= std::min(forgotten_allowance, static_cast<std::int64_t>(most_bytes_on(on)))) {
    return;
  }
  term_list keepers;
  const std::uint64_t walk = new_walk();
  if (next != nullptr) {
    for (operand const& o : next->operands) {
      if (o.source->arrays > 0) o.source->visit(walk);
    }
  }
  for (term* const t : forgotten.all) find_visible(*t, next, walk, keepers);
  std::ranges::sort(keepers, {}, &term::serial);
  for (std::shared_ptr<term> const& t : keepers) {
    if (census(*t).forgotten_share() > static_cast<double>(t->bytes())) evaluate_at_once(t);
  }
  forgotten.tolerated_bytes = forgotten.bytes;
}

}  // namespace atidlas::python
