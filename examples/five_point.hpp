#pragma once

#include <fmt/core.h>

#include <atidlas/error.hpp>
#include <atidlas/templates.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The five-point Laplacian of a real matrix that is zero outside its edges, as a kernel template.
/// It knows nothing of strides, caching, profiles, or the elementwise work that is fused after it.
struct five_point {
  static constexpr std::string_view name = "five_point";
  static constexpr std::string_view operation = "laplacian";

  /// The defaults serve where no profile does, so they suit any device.
  struct parameters {
    int rows = 1;  ///< Work-items down a work-group. Each computes one element.
    int cols = 1;  ///< Work-items across a work-group.
  };

  static atidlas::shape result_shape(std::span<const atidlas::shape> operands) {
    if (operands.size() != 1) {
      throw atidlas::shape_error(fmt::format("laplacian takes 1 operand, not {}", operands.size()));
    }
    return operands[0];
  }

  static std::vector<atidlas::tuning_axis> search_space() {
    return {{"rows", {8, 16, 32, 64, 128}}, {"cols", {1, 2, 4, 8, 16}}};
  }

  static std::optional<std::string> why_invalid(parameters const& p) {
    if (p.rows > 0 && p.cols > 0) return std::nullopt;
    return fmt::format("rows and cols are {} and {}; both must be positive", p.rows, p.cols);
  }

  static std::optional<std::string> why_invalid(parameters const& p,
                                                atidlas::kernel_form const& /*form*/,
                                                atidlas::device_limits const& device) {
    const std::int64_t items = std::int64_t{p.rows} * p.cols;
    if (items <= device.work_group_size) return std::nullopt;
    return fmt::format("rows * cols is {} work-items; the device allows {}", items,
                       device.work_group_size);
  }

  static std::string source(parameters const& p, atidlas::kernel_form const& form) {
    const atidlas::accessor u = form.inputs()[0];
    return fmt::format(
        R"(
__attribute__((reqd_work_group_size({rows}, {cols}, 1)))
kernel void five_point({arguments}) {{
  {prologue}
  const index_t i = get_global_id(0), j = get_global_id(1);
  if (i >= m || j >= n) return;
  {T} value = -4 * {centre};
  if (i > 0) value += {above};
  if (i + 1 < m) value += {below};
  if (j > 0) value += {left};
  if (j + 1 < n) value += {right};
  {store}
}})",
        fmt::arg("rows", p.rows), fmt::arg("cols", p.cols), fmt::arg("arguments", form.arguments()),
        fmt::arg("prologue", form.prologue()), fmt::arg("T", form.type_name()),
        fmt::arg("centre", u.load({"i", "j"})), fmt::arg("above", u.load({"i - 1", "j"})),
        fmt::arg("below", u.load({"i + 1", "j"})), fmt::arg("left", u.load({"i", "j - 1"})),
        fmt::arg("right", u.load({"i", "j + 1"})),
        fmt::arg("store", form.store({"i", "j"}, "value")));
  }

  static atidlas::launch_plan launches(parameters const& p, atidlas::kernel_form const& form,
                                       atidlas::device_limits const& /*device*/) {
    const atidlas::problem_size size = form.size();
    const atidlas::launch only{
        .kernel = name,
        .groups = {(size.m + p.rows - 1) / p.rows, (size.n + p.cols - 1) / p.cols, 1}};
    return {.launches = {only}};
  }
};

BOOST_HANA_ADAPT_STRUCT(five_point::parameters, rows, cols);
