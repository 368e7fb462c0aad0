#include "tuner/forms.hpp"

#include <algorithm>
#include <cmath>

#include "core/element_types.hpp"

namespace atidlas::tuner {
namespace {

using forms = std::vector<example_form>;

/// Halton's sequence: any stretch of it covers [0, 1) evenly, and so do those of several bases at
/// once cover a cube.
double halton(int index, int base) {
  double value = 0;
  double digit = 1;
  for (; index > 0; index /= base) {
    digit /= base;
    value += index % base * digit;
  }
  return value;
}

/// From 2^least to 2^most, evenly in the logarithm. As with users' extents, most are round.
std::int64_t extent(int index, int base, int least, int most) {
  const double exact = std::exp2(least + halton(index, base) * (most - least));
  if (halton(index, 13) < 0.15) return std::lround(exact);
  const double unit = std::clamp(std::exp2(std::floor(std::log2(exact)) - 2), 4.0, 128.0);
  return std::lround(std::round(exact / unit) * unit);
}

/// A few squares, and then products of every proportion that are neither over in the time of a
/// launch nor slow to measure.
forms products(profiles::subject const& of, bool on_cpu, std::int64_t room) {
  const element_type type = of.type;
  const std::int64_t large = on_cpu || core::is_complex(type) ? 512 : 4096;
  forms all{{{1024, 1024, 1024}},
            {{large, large, large}},
            {{256, 256, 256}},
            {{1024, 1024, 1024}, true},
            {{1024, 1024, 1024}, false, true}};
  if (!on_cpu) {
    all.insert(all.end(), {{{2048, 2048, 2048}},
                           {.size = {64, 64, 64}, .batches = 1000},
                           {{1023, 1023, 1023}},
                           {{1024, 1024, 1024}, true, true}});
  }
  if (large > 1024) {
    all.insert(all.end(), {{{large, large, large}, true},
                           {{large, large, large}, false, true},
                           {{large, large, large}, true, true},
                           {{large - 1, large - 1, large - 1}}});
  }
  const bool is_main = type == element_type::f32 && of.exactness == precision::ieee;
  const std::size_t count = is_main ? (on_cpu ? 48 : 160) : large > 1024 ? 64 : 28;
  const double least_terms = on_cpu ? 1e6 : 4e6;
  const double most_terms = (on_cpu ? 2e9 : 2e11) / core::info(type).bytes;
  for (int index = 1; all.size() < count && index < 10000; ++index) {
    const problem_size size{extent(index, 2, 3, on_cpu ? 13 : 15),
                            extent(index, 3, 2, on_cpu ? 13 : 15),
                            extent(index, 5, 5, on_cpu ? 16 : 19)};
    const auto [m, n, k] = size;
    const auto terms = static_cast<double>(m * n * k);
    if (terms < least_terms || terms > most_terms || std::max({m * n, m * k, k * n}) > room)
      continue;
    const double layouts = halton(index, 7);
    all.push_back({size, (layouts > 0.45 && layouts < 0.8) || layouts > 0.95, layouts > 0.8});
  }
  return all;
}

forms matrices(std::int64_t room, bool fused) {
  const auto side = static_cast<std::int64_t>(std::sqrt(room)) / 128 * 128;
  forms all;
  for (const shape size : {shape{side, side},
                           {side / 4, side / 4},
                           {room / 64, 64},
                           {64, room / 64},
                           {room / 1024, 512},
                           {512, 512}}) {
    for (const bool transposed : {false, true})
      all.push_back({{size.rows, size.cols}, transposed, false, fused});
  }
  return all;
}

}  // namespace

forms timed_forms(profiles::subject const& of, bool fused, device const& target) {
  const auto [operation, type, exactness] = of;
  const bool on_cpu = target.kind() == device_kind::cpu;
  // The elements of the largest array: more than any cache holds, and well within the device.
  const std::int64_t room =
      std::min({std::int64_t{1} << (on_cpu ? 26 : 28), target.limits().largest_buffer / 2,
                target.limits().global_memory / 16}) /
      std::max(core::info(type).bytes, 4);
  const auto side = static_cast<std::int64_t>(std::sqrt(room)) / 128 * 128;
  const std::int64_t cubed = side / (on_cpu ? 4 : 2);  // For work that grows as the cube.
  if (operation == "gemm" && fused) {
    return {{{room / 256, 256, 64}, false, true, true},
            {{room / 1024, 1024, 128}, true, false, true}};
  }
  if (operation == "gemm") return products(of, on_cpu, room);
  if (operation == "gemv") return matrices(room, fused);
  if (operation == "matrix_axpy") {
    return {
        {{room, 1}},      {{side, side}, true},         {.size = {side, side}, .offset = 1},
        {{room / 64, 1}}, {{side / 8, side / 8}, true}, {.size = {40, room / 256}, .offset = 4}};
  }
  if (operation == "reduction")
    return {{{room, 1}}, {{room / 64, 1}}, {.size = {40, room / 256}, .offset = 4}};
  if (operation == "symv") return {{{side, 1}}, {{side / 8, 1}}};
  if (operation == "trsv") return {{{side, 1}}, {{side, 1}, true}, {{side / 8, 1}}};
  if (operation == "trsm") {
    return {{{cubed, cubed}},
            {{cubed, 64}},
            {{cubed, cubed}, true, true},
            {{cubed, 8}},
            {{cubed, cubed / 8}},
            {{128, cubed}, false, true},
            {.size = {64, 64}, .batches = cubed / 4}};
  }
  if (operation == "sum_rows_by") return {{{room / 256, 64}}, {{room / 256, 64}, true}};
  return {{{cubed, cubed}}};
}

forms checked_forms(std::string_view operation, bool fused) {
  // Unit, ragged, ragged but aligned, and long in each direction so as to be split.
  std::vector<std::pair<problem_size, std::int64_t>> sizes{
      {{1, 1, 1}, 0}, {{2, 2, 1}, 3}, {{67, 35, 131}, 1}, {{276, 140, 292}, 4}};
  if (operation == "gemm") sizes.push_back({{19, 13, 4500}, 2});
  if (operation == "gemv" || operation == "reduction" || operation == "matrix_axpy" ||
      operation == "sum_rows_by") {
    sizes.insert(sizes.end(), {{{5, 40001, 0}, 2}, {{40001, 5, 0}, 0}});
  }
  if (operation == "trsv" || operation == "trsm" || operation == "symv")
    sizes.push_back({{1091, 19, 0}, 2});
  const bool has_layouts = operation != "reduction" && operation != "cholesky" && operation != "lu";
  forms all;
  for (auto [size, offset] : sizes) {
    if (operation == "trsv") size.n = 1;
    if (operation == "trsm") size.n = std::max<std::int64_t>(size.n, 2);
    for (int layouts = 0; layouts < (operation == "gemm" ? 4 : has_layouts ? 2 : 1); ++layouts) {
      all.push_back({size, layouts % 2 == 1, operation == "gemm" ? layouts >= 2 : layouts == 1,
                     fused, offset});
    }
  }
  return all;
}

}  // namespace atidlas::tuner
