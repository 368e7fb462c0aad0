// Solves a dense positive definite system by conjugate gradients, with Jacobi's preconditioner.
// The step lengths are device scalars, so an iteration only enqueues kernels.

#include <fmt/core.h>

#include <atidlas/atidlas.hpp>
#include <cstdio>
#include <stdexcept>

namespace {

namespace ad = atidlas;
using matrix = ad::matrix<float>;
using vector = ad::vector<float>;

constexpr std::int64_t unknowns = 2000;
constexpr float tolerance = 1e-5F;
constexpr int most_iterations = 200;
constexpr int iterations_per_look = 10;  // A look at the residual waits for the device.

/// Starts from x = 0.
class solver {
 public:
  solver(ad::matrix_view<const float> const& a, ad::vector_view<const float> const& b)
      : a_(a),
        diagonal_(a.diag()),
        x_(b.size()),
        r_(b),
        p_(r_ / diagonal_),
        q_(b.size()),
        rho_(ad::dot(r_, p_)) {}

  void iterate() {
    // These are expressions, computed in the kernels that use them and never stored.
    const auto alpha = rho_ / curvature_;
    const auto z = r_ / diagonal_;

    ad::fuse(ad::assign(q_, a_ * p_), ad::assign(curvature_, ad::dot(p_, q_)));
    ad::fuse(ad::assign(x_, x_ + alpha * p_), ad::assign(r_, r_ - alpha * q_),
             ad::assign(next_rho_, ad::dot(r_, z)));
    p_ = z + (next_rho_ / rho_) * p_;
    swap(rho_, next_rho_);
  }

  vector const& solution() const { return x_; }
  /// By the recurrence, so rounding takes it slowly away from b - A * x.
  vector const& residual() const { return r_; }

 private:
  ad::matrix_view<const float> a_;
  vector diagonal_, x_, r_, p_, q_;
  ad::scalar<float> rho_, next_rho_, curvature_;
};

/// 1 / (1 + |i - j|) is positive definite. The scales spoil its condition in the way that Jacobi's
/// preconditioner undoes.
matrix badly_scaled_matrix(std::int64_t n) {
  const vector scales = ad::exp(3 * ad::random_uniform<float>(n, /*seed=*/1));
  return ad::outer(scales, scales) / (1 + ad::abs(ad::row_index(n, n) - ad::col_index(n, n)));
}

void solve_and_check() {
  ad::context const& context = ad::default_context();
  fmt::print("device: {}\n", context.device().name());
  const matrix a = badly_scaled_matrix(unknowns);
  const vector b = a * vector(ad::random_normal<float>(unknowns, /*seed=*/2));
  const ad::scalar<float> norm_b = ad::norm(b);

  solver cg(a, b);
  ad::statistics before;
  ad::statistics after;
  float residual = 1;
  for (int done = 0; residual > tolerance && done < most_iterations;) {
    before = context.statistics();
    for (int i = 0; i < iterations_per_look; ++i, ++done) cg.iterate();
    after = context.statistics();
    residual = (ad::norm(cg.residual()) / norm_b).get();
    fmt::print("iteration {}: residual {:.1e}\n", done, residual);
  }

  fmt::print("per iteration: {:g} launches, {:g} allocations\n",
             static_cast<double>(after.launches - before.launches) / iterations_per_look,
             static_cast<double>(after.allocations - before.allocations) / iterations_per_look);
  const float true_residual = (ad::norm(b - a * cg.solution()) / norm_b).get();
  const bool converged = true_residual < 2 * tolerance;
  if (!converged) throw std::runtime_error(fmt::format("the true residual is {}", true_residual));
  fmt::print("converged: |b - A x| / |b| is {:.1e}\n", true_residual);
}

}  // namespace

int main() try { solve_and_check(); } catch (std::exception const& e) {
  fmt::print(stderr, "conjugate_gradients: {}\n", e.what());
  return 1;
}
