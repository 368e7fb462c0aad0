// Fits a Gaussian process to noisy samples of a function of five variables, and predicts others.
// The covariance function is a custom one, which runs in the kernel of the product X * trans(X).

#include <fmt/core.h>

#include <atidlas/atidlas.hpp>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <utility>

namespace {

namespace ad = atidlas;
using matrix = ad::matrix<float>;
using vector = ad::vector<float>;

constexpr std::int64_t dimensions = 5;
constexpr std::int64_t training_size = 1536;
constexpr std::int64_t test_size = 1024;
constexpr float signal_variance = 400;
constexpr float noise_variance = 1;

struct samples {
  matrix x;        ///< A point in each row.
  vector squares;  ///< Of the points' norms.
  vector y;
};

/// The first test function of Friedman (1991), at random points of the unit cube.
samples noisy_samples(std::int64_t count, unsigned seed) {
  const matrix x = ad::random_uniform<float>(count, dimensions, seed);
  const auto centred = x.col(2) - 0.5F;
  // NOLINTBEGIN(misc-redundant-expression): % is the elementwise product.
  const auto f = 10 * ad::sin(std::numbers::pi_v<float> * x.col(0) % x.col(1)) +
                 20 * centred % centred + 10 * x.col(3) + 5 * x.col(4);
  const auto noise = std::sqrt(noise_variance) * ad::random_normal<float>(count, seed + 1);
  return {x, ad::sum(x % x, ad::per_row), f + noise};
  // NOLINTEND(misc-redundant-expression)
}

/// Of each point of `a` with each of `b`, by Matérn's function of smoothness 5/2. It is an
/// expression, so the distances are never stored.
auto covariance(samples const& a, samples const& b, float length) {
  static const auto matern =
      ad::define_function<float(float, float)>("matern", {"squared_distance", "scale"}, R"(
        // Rounding can take a squared distance just below zero.
        const float r = scale * sqrt(5 * fmax(squared_distance, 0.0f));
        return (1 + r + r * r / 3) * exp(-r);)");
  const auto squared_distances =
      ad::each_col(a.squares) + ad::each_row(b.squares) - 2 * a.x * ad::trans(b.x);
  return signal_variance * matern(squared_distances, 1 / length);
}

/// A process of mean zero, given the training samples.
struct posterior {
  float length;
  ad::cholesky_factorization<float> k;  ///< The covariance of the samples, with their noise.
  vector weights;                       ///< K⁻¹ y.
  double log_likelihood;
};

posterior fit(samples const& training, float length) {
  const std::int64_t n = training.y.size();
  matrix k(n, n);  // NOLINT(misc-const-correctness): it is written through a view.
  const auto before = k.context().statistics().launches;
  // Only the lower half is computed. ad::cholesky would take this expression directly, too.
  ad::lower(k) = covariance(training, training, length) + noise_variance * ad::identity<float>(n);
  const auto launches = k.context().statistics().launches - before;

  auto factored = ad::cholesky(k);
  vector weights = factored.solve(training.y);
  const float misfit = (ad::dot(training.y, weights) + factored.log_abs_determinant()).get();
  const double log_likelihood =
      -(misfit + static_cast<double>(n) * std::log(2 * std::numbers::pi)) / 2;
  fmt::print("length {}: log marginal likelihood {:.1f}, covariance launches: {}\n", length,
             log_likelihood, launches);
  return {length, std::move(factored), std::move(weights), log_likelihood};
}

void predict(posterior const& process, samples const& training, samples const& test) {
  matrix cross = covariance(training, test, process.length);
  const vector mean = ad::trans(cross) * process.weights;
  // With K = L * trans(L), the training samples explain |L⁻¹ c|² of the variance at a point, where
  // c is its column.
  cross = ad::solve(ad::lower(process.k.factor()), cross);
  // NOLINTNEXTLINE(misc-redundant-expression)
  const vector variance = signal_variance + noise_variance - ad::sum(cross % cross, ad::per_col);

  const auto errors = test.y - mean;
  const float rmse = ad::norm(errors).get() / std::sqrt(static_cast<float>(test.y.size()));
  const auto covered = ad::mean(ad::abs(errors) < 1.96F * ad::sqrt(variance)).get();
  fmt::print("test RMSE: {:.2f} with length {}, where the noise alone gives {:.2f}\n", rmse,
             process.length, std::sqrt(noise_variance));
  fmt::print("coverage of the 95% interval: {:.1f}%\n", 100 * covered);
}

void regress() {
  fmt::print("device: {}\n", ad::default_context().device().name());
  const samples training = noisy_samples(training_size, /*seed=*/1);
  const samples test = noisy_samples(test_size, /*seed=*/3);
  // The length is an argument of the kernels, so another one compiles nothing.
  posterior best = fit(training, 1);
  for (const float length : {2.0F, 4.0F}) {
    posterior other = fit(training, length);
    if (other.log_likelihood > best.log_likelihood) best = std::move(other);
  }
  predict(best, training, test);
}

}  // namespace

int main() try { regress(); } catch (std::exception const& e) {
  fmt::print(stderr, "gaussian_process: {}\n", e.what());
  return 1;
}
