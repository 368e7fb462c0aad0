#pragma once

#include <any>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "benchmark.hpp"
#include "problems.hpp"
#include "structured_problems.hpp"

namespace bench {

/// A problem that one library has uploaded and is ready to compute.
template <class T>
struct runner {
  timer time;
  std::function<std::vector<T>()> result;
};

/// For a routine that overwrites its operand. `restore` puts that back, and waits, before each
/// timing starts; so the result that is checked is that of one call on the problem's own data.
template <class T>
runner<T> restoring(runner<T> r, std::function<void()> restore) {
  r.time = [time = r.time, restore = std::move(restore)](int calls) {
    restore();
    return time(calls);
  };
  return r;
}

/// The same where `enqueue(x)` overwrites an atidlas array that starts as `first`.
template <class T, class Array, class Enqueue>
runner<T> in_place(Array first, Enqueue const& enqueue) {
  const auto fresh = std::make_shared<const Array>(std::move(first));
  const auto x = std::make_shared<Array>(*fresh);
  const auto restore = [=] {
    *x = *fresh;
    x->context().finish();
  };
  return restoring<T>({timed([=] { enqueue(*x); }, x->context()), [=] { return x->to_host(); }},
                      restore);
}

/// How one library computes problems of one type. The problem outlives the runner.
template <class Problem>
using routine =
    std::function<runner<typename Problem::value_type>(Problem const&, ad::context const&)>;

/// Another library.
struct peer {
  std::string name;
  bool (*runs_on)(ad::device const&);
  std::vector<std::any> routines;  ///< Each is a `routine` of some problem.
};

/// Those that were installed when the benchmark was built, less those that the user left out.
inline std::vector<peer>& peers() {
  static std::vector<peer> all;
  return all;
}

/// A global one of these adds a peer to the list.
struct peer_registration {
  template <class... Ts, class... Problems>
  peer_registration(char const* name, bool (*runs_on)(ad::device const&),
                    runner<Ts> (*... routines)(Problems const&, ad::context const&)) noexcept {
    peers().push_back({name, runs_on, {routine<Problems>(routines)...}});
  }
};

/// Adds `torch.compile` to the list. `script` is the path of torch_worker.py.
void add_torch_peer(std::string const& script);

/// One problem, and the one check that every library's result must pass.
template <class Problem>
struct contest {
  using value_type = typename Problem::value_type;

  std::shared_ptr<const Problem> problem;
  double work;
  std::function<deviation(Problem const&, std::vector<value_type> const& result)> error;

  contender entry(std::string name, runner<value_type> const& r) const {
    return {std::move(name), work, r.time, [*this, r] { return error(*problem, r.result()); }};
  }

  /// atidlas, and every peer that has the routine for this device.
  std::vector<contender> entries(routine<Problem> const& ours, ad::context const& where) const {
    std::vector<contender> all{entry("atidlas", ours(*problem, where))};
    for (peer const& other : peers()) {
      if (!other.runs_on(where.device())) continue;
      for (std::any const& candidate : other.routines) {
        if (auto const* const theirs = std::any_cast<routine<Problem>>(&candidate)) {
          all.push_back(entry(other.name, (*theirs)(*problem, where)));
        }
      }
    }
    return all;
  }
};

}  // namespace bench
