#include "ops/lu/pivot_search.hpp"

#include <fmt/core.h>

#include <vector>

#include "ops/shared/ptx.hpp"
#include "ops/vocabulary.hpp"

namespace atidlas::ops {
namespace {

/// The best of `count` candidates that are `stride` apart.
std::string best_of(std::string_view first, int count, int stride) {
  std::vector<std::string> each;
  each.reserve(count);
  for (int i = 0; i < count; ++i)
    each.push_back(fmt::format("candidates[{}]", codegen::plus(first, i * stride)));
  for (int half = count / 2; half > 0; half /= 2) {
    for (int i = 0; i < half; ++i) each[i] = fmt::format("better({}, {})", each[i], each[i + half]);
  }
  return each[0];
}

// A warp reduces only integers of 32 bits. Sizes are in the order of their bits, so they are
// compared a word at a time, among the lanes that still lead.
std::string best_in_warp(bool is_double) {
  const auto reduce = [](std::string_view how, std::string_view value) {
    return nvidia::ptx(fmt::format("redux.sync.{}32 %0, %0, -1;", how),
                       fmt::format(R"("+r"({}))", value));
  };
  return render(
      R"(
    $only_ptx
    candidate_t best_in_warp(const candidate_t own) {
      int high = $high;
      $reduce_high
      bool leads = high == $high;
      $low_word
      int rank = leads ? own.rank : INT_MAX;
      $reduce_rank
      return (candidate_t){$size, rank};
    })",
      {{"only_ptx", nvidia::only_ptx},
       {"high", is_double ? "as_int2(own.size).y" : "as_int(own.size)"},
       {"reduce_high", reduce("max.s", "high")},
       {"low_word", is_double ? "uint low = leads ? as_uint2(own.size).x : 0;\n" +
                                    reduce("max.u", "low") + "leads &= low == as_uint2(own.size).x;"
                              : ""},
       {"reduce_rank", reduce("min.s", "rank")},
       {"size", is_double ? "as_double((uint2)(low, high))" : "as_float(high)"}});
}

}  // namespace

pivot_search::pivot_search(teams const& all, element_type type, bool by_warps)
    : teams_(all), real_(core::real_part(type)), by_warps_(by_warps) {}

std::string pivot_search::definitions() const {
  return render(R"(
    typedef struct __attribute__((aligned(2 * sizeof($R)))) { $R size; int rank; } candidate_t;
    #define none ((candidate_t){-1, INT_MAX})
    candidate_t better(const candidate_t a, const candidate_t b) {
      const bool is_first = (a.size > b.size) | ((a.size == b.size) & (a.rank < b.rank));
      return (candidate_t){is_first ? a.size : b.size, is_first ? a.rank : b.rank};
    }
    $best_in_warp
    )",
                {{"R", codegen::type_name(real_)},
                 {"best_in_warp", by_warps_ ? best_in_warp(real_ == element_type::f64) : ""}});
}

std::string pivot_search::agree(int count) const {
  if (count == 1) return "";
  if (by_warps_) {
    std::string text = "best = best_in_warp(best);\n";
    if (count <= nvidia::warp_size) return text;
    return text + fmt::format(
                      "if (lane % 32 == 0) candidates[lane / 32] = best;\n{}\n"
                      "best = best_in_warp(candidates[lane % {}]);\n",
                      teams_.barrier(), count / nvidia::warp_size);
  }
  constexpr int at_once = 8;
  std::string text = fmt::format("candidates[lane] = best;\n{}\n", teams_.barrier());
  for (; count > at_once; count /= at_once) {
    text += fmt::format("if (lane < {}) candidates[lane] = {};\n{}\n", count / at_once,
                        best_of("lane", at_once, count / at_once), teams_.barrier());
  }
  return text + fmt::format("best = {};\n", best_of("0", count, 1));
}

}  // namespace atidlas::ops
