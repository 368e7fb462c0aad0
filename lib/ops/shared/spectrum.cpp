#include "ops/shared/spectrum.hpp"

#include <array>

#include "ops/registry.hpp"
#include "ops/shared/operands.hpp"

namespace atidlas::ops {
namespace {

/// The sum of the products of a left vector, its value, and the adjoint of its right vector.
number recomposed(host_matrix const& left, host_matrix const& values, host_matrix const& right,
                  std::int64_t i, std::int64_t j) {
  number sum = 0;
  for (std::int64_t l = 0; l < values.rows(); ++l)
    sum += left(i, l) * values(l) * std::conj(right(j, l));
  return sum;
}

void write_decompositions(example& e) {
  const std::int64_t n = e.form().size.m;
  const view a = e.dominant();
  const auto results_of = [&](std::string_view name, int count) {
    std::vector<view> all{e.array(core::real_part(e.type()), {n, 1}, {contents::unset})};
    for (int i = 1; i < count; ++i) all.push_back(e.result({n, n}));
    const value found = apply(composite_named(name), {e.leaf(a)});
    for (int i = 0; i < count; ++i) e.assign(all[i], found.result(i));
    return all;
  };
  const std::vector<view> eigen = results_of("eigh", 2);
  const std::vector<view> singular = results_of("svd", 3);
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    using enum structure_kind;
    const std::array expected{before(read_as(read_as(a, lower), hermitian)), before(a)};
    const std::array values{after(eigen[0]), after(singular[0])};
    const std::array left{after(eigen[1]), after(singular[1])};
    const std::array right{after(eigen[1]), after(singular[2])};
    return {
        {n, 2 * n,
         [&](std::int64_t i, std::int64_t j) {
           return recomposed(left.at(j / n), values.at(j / n), right.at(j / n), i, j % n);
         }},
        {n, 2 * n, [&](std::int64_t i, std::int64_t j) { return expected.at(j / n)(i, j % n); }},
        /*is_rounded=*/true};
  });
}

}  // namespace

condensed condensed_of(kernel_form const& form) { return static_cast<condensed>(variant_of(form)); }

bool update_step(ir::composer& out, std::string_view operation, condensed kind, view const& target,
                 step_operands const& operands, std::initializer_list<std::int64_t> numbers) {
  std::vector<view> all = operands.written;
  all.insert(all.end(), operands.read.begin(), operands.read.end());
  return out.update(detail::define({.name = std::string(operation),
                                    .written_operands = static_cast<int>(operands.written.size()),
                                    .variant = static_cast<int>(kind)}),
                    target, all, numbers);
}

// NaN comes last.
std::string spectrum_definitions(kernel_form const& form) {
  const element_type real = core::real_part(form.type());
  return render(R"(
    #define epsilon $epsilon
    $R key_of(const $R value) { return fmin($sign value, $largest); }
    )",
                {{"R", codegen::type_name(real)},
                 {"epsilon", real == element_type::f64 ? "DBL_EPSILON" : "FLT_EPSILON"},
                 {"largest", real == element_type::f64 ? "DBL_MAX" : "FLT_MAX"},
                 {"sign", condensed_of(form) == condensed::bidiagonal ? "-" : ""}});
}

descriptor describe_step(descriptor own) {
  own.write_example = write_decompositions;
  own.timed = [](tuning_target const& t) -> std::vector<timed_set> {
    const std::int64_t side = t.cubic_side / 4;
    return {{.forms = {{{side, side}}}, .speaks_for_all = true}};
  };
  own.verified = awkward_forms(1);
  return own;
}

}  // namespace atidlas::ops
