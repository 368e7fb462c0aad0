#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <tuple>
#include <vector>

#include "benchmark.hpp"

namespace bench {

/// C = op(A) * op(B), all column-major and without gaps.
template <class T>
struct gemm_problem {
  int m;
  int n;
  int k;
  bool trans_a;
  bool trans_b;
  std::vector<T> a;
  std::vector<T> b;

  int lda() const { return trans_a ? k : m; }
  int ldb() const { return trans_b ? n : k; }
};

template <class T>
struct gemm_runner {
  std::function<void()> enqueue;
  std::function<void()> wait;
  std::function<std::vector<T>()> result;
};

/// The problem outlives the runner.
template <class T>
using gemm_factory = gemm_runner<T> (*)(gemm_problem<T> const&, ad::context const&);

/// Another library.
struct peer {
  std::string name;
  bool (*runs_on)(ad::device const&);
  std::tuple<gemm_factory<float>, gemm_factory<double>> gemm;
};

/// Those that were installed when the benchmark was built, less those that the user left out.
inline std::vector<peer>& peers() {
  static std::vector<peer> all;
  return all;
}

/// A global one of these adds a peer to the list.
struct peer_registration {
  peer_registration(char const* name, bool (*runs_on)(ad::device const&),
                    gemm_factory<float> single, gemm_factory<double> twice) noexcept {
    peers().push_back({name, runs_on, {single, twice}});
  }
};

}  // namespace bench
