#pragma once

#include <atidlas/context.hpp>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tuner/shape_list.hpp"

namespace bench {

namespace ad = atidlas;

/// Makes so many calls, and returns the seconds that they took together.
using timer = std::function<double(int calls)>;

/// By the host's clock, from the first `enqueue` to the end of `wait`.
timer timed(std::function<void()> enqueue, std::function<void()> wait);
/// The same for work on the queue of `where`.
timer timed(std::function<void()> enqueue, ad::context const& where);
/// The same for work that is done when `call` returns.
timer timed(std::function<void()> call);

/// How far a result is from the exact one.
struct deviation {
  // NOLINTNEXTLINE(google-explicit-constructor): most checks yield the first figure alone.
  deviation(double largest = 0) : worst(largest) {}

  double worst;  ///< The largest error, as a multiple of what rounding allows.
  /// The root mean square of the errors, over that of the exact values.
  std::optional<double> relative;
};

/// One way to do a case's work. It owns its data.
struct contender {
  std::string name;
  double work = 0;  ///< Per call, in the unit of the case.
  timer time;
  std::function<deviation()> error;  ///< After a call.
};

enum class unit {
  flops,
  bytes,  ///< Each array counts once.
  calls,
  first_calls,  ///< Each is in a process of its own, so there is nothing to warm up.
};

struct benchmark {
  std::string name;
  bench::unit unit;
  /// atidlas first, and then its peers.
  std::function<std::vector<contender>()> contenders;
};

std::vector<benchmark> gemm_cases(ad::context const& where);
/// Float products, with checks that are quick enough for a long list of large ones.
std::vector<benchmark> listed_cases(std::vector<ad::tuner::product_shape> const& shapes,
                                    ad::context const& where);
std::vector<benchmark> vector_cases(ad::context const& where);
std::vector<benchmark> structured_cases(ad::context const& where);
std::vector<benchmark> elementwise_cases(ad::context const& where);
std::vector<benchmark> fused_cases(ad::context const& where);
std::vector<benchmark> overhead_cases(ad::context const& where);
std::vector<benchmark> transfer_cases(ad::context const& where);
std::vector<benchmark> first_call_cases(ad::context const& where);

/// What the process that such a case starts does: sends it the seconds of its first call.
/// `work` is "solve", or the type of a product.
void time_first_call(std::string const& work);

inline bool is_cpu(ad::device const& d) { return d.kind() == ad::device_kind::cpu; }
inline bool is_nvidia(ad::device const& d) { return d.vendor() == "nvidia"; }

}  // namespace bench
