#include <atidlas/atidlas.hpp>
#include <cmath>
#include <memory>

#include "copies.hpp"
#include "peers.hpp"

// The matrices are column-major, so PyTorch sees their transposes, and yields that of the result.

namespace bench {
namespace {

using view = ad::matrix_view<float>;
using views = std::vector<view>;

/// The operands of a case, as the check reads them.
struct host_operands {
  formula_problem const& problem;

  std::int64_t side() const { return problem.shapes[0].rows; }
  double operator()(int operand, std::int64_t at) const { return problem.operands[operand][at]; }
  double transposed(int operand, std::int64_t at) const {
    return (*this)(operand, at / side() + at % side() * side());
  }
};

/// `statement(out, in)` reads `inputs` square matrices, and `expected(in, at)` is element `at` of
/// its result. `formula` is the same for PyTorch, if that is a peer.
template <class Statement, class Expected>
benchmark elementwise_case(ad::context const& where, std::string const& name, int inputs,
                           std::string const& formula, Statement statement, Expected expected) {
  const std::int64_t side = uncached_side(where);
  const auto ours = [=](formula_problem const& p, ad::context const& on) -> runner<float> {
    views in;
    for (auto const& values : p.operands) in.push_back(ad::matrix<float>(side, side, values, on));
    const view out = ad::matrix<float>(side, side, on);
    return {timed([=] { statement(out, in); }, on), [=] { return out.to_host(); }};
  };
  const auto error = [=](formula_problem const& p, std::vector<float> const& got) {
    double worst = 0;
    for (std::int64_t at = 0; at < side * side; ++at) {
      worst = worse(worst, std::abs(got.at(at) - expected(host_operands{p}, at)));
    }
    return worst / (16 * epsilon<float>);  // The values are under 8.
  };
  const auto contenders = [=] {
    const auto p = std::make_shared<const formula_problem>(
        formula, std::vector<ad::shape>(inputs, {side, side}));
    const contest<formula_problem> c{p, 4.0 * (inputs + 1) * static_cast<double>(side * side),
                                     error};
    auto all =
        formula.empty() ? std::vector{c.entry("atidlas", ours(*p, where))} : c.entries(ours, where);
    add_copies(all, p->operands[0], where);
    return all;
  };
  return {"elementwise/" + name, unit::bytes, contenders};
}

}  // namespace

std::vector<benchmark> elementwise_cases(ad::context const& where) {
  return {
      elementwise_case(
          where, "2x+3y-z", 3, "",
          [](view const& out, views const& in) { out = 2 * in[0] + 3 * in[1] - in[2]; },
          [](host_operands in, auto at) { return 2 * in(0, at) + 3 * in(1, at) - in(2, at); }),
      elementwise_case(
          where, "2x+y*exp(z)", 3, "lambda x, y, z: 2 * x + y * torch.exp(z)",
          [](view const& out, views const& in) { out = 2 * in[0] + in[1] % ad::exp(in[2]); },
          [](host_operands in, auto at) {
            return 2 * in(0, at) + in(1, at) * std::exp(in(2, at));
          }),
      elementwise_case(
          where, "unaligned", 2, "",
          [](view const& out, views const& in) {
            const ad::range rows(1, out.rows());
            out(rows, ad::all) = in[0](rows, ad::all) + in[1](rows, ad::all);
          },
          [](host_operands in, auto at) {
            return at % in.side() == 0 ? 0 : in(0, at) + in(1, at);
          }),
      elementwise_case(
          where, "x+trans(y)", 2, "lambda x, y: x + y.T",
          [](view const& out, views const& in) { out = in[0] + ad::trans(in[1]); },
          [](host_operands in, auto at) { return in(0, at) + in.transposed(1, at); }),
      elementwise_case(
          where, "x+trans(x)", 1, "lambda x: x + x.T",
          [](view const& out, views const& in) { out = in[0] + ad::trans(in[0]); },
          [](host_operands in, auto at) { return in(0, at) + in.transposed(0, at); }),
  };
}

}  // namespace bench
