// Clusters the pictures of Fashion-MNIST by Lloyd's algorithm, without looking at their labels.
//
//   kmeans [folder of the data set]

#include <fmt/core.h>

#include <atidlas/atidlas.hpp>
#include <cstdio>

#include "fashion_mnist.hpp"

namespace {

namespace ad = atidlas;
using matrix = ad::matrix<float>;
using points = ad::matrix_view<const float>;  // One in each row.
using indices = ad::vector<std::int64_t>;

constexpr std::int64_t clusters = 48;
constexpr int iterations = 15;
constexpr int iterations_per_report = 5;

matrix random_rows(points const& x, std::int64_t count) {
  const indices rows = x.rows() * ad::random_uniform<float>(count, /*seed=*/1);
  return ad::take_rows(x, rows);
}

/// |x - c|^2 is |x|^2 + |c|^2 - 2 x.c, and the first term is the same for every centre. The argmin
/// runs in the product's kernel, so the matrix of distances is never stored.
void find_nearest(points const& x, points const& centres, indices& nearest) {
  // NOLINTNEXTLINE(misc-redundant-expression): % is the elementwise product.
  const ad::vector<float> squares = ad::sum(centres % centres, ad::per_row);
  nearest = ad::argmin(ad::each_row(squares) - 2 * x * ad::trans(centres), ad::per_row);
}

/// Moves each centre to the mean of its points. One that has none stays where it is.
void move_centres(points const& x, indices const& nearest, matrix& centres) {
  const ad::vector<float> sizes =
      ad::sum_rows_by(ad::constant<float>(x.rows(), 1), nearest, clusters);
  centres = ad::where(ad::each_col(sizes) > 0,
                      ad::sum_rows_by(x, nearest, clusters) / ad::each_col(sizes), centres);
}

/// The sum of the squared distances from the points to their centres.
float inertia(points const& x, points const& centres, indices const& nearest) {
  const auto offsets = x - ad::take_rows(centres, nearest);
  return ad::dot(offsets, offsets).get();
}

/// The percentage of points whose label is the commonest in their cluster.
double purity(ad::vector<std::uint8_t> const& labels, indices const& nearest) {
  const auto one_hot = ad::each_col(labels) == ad::col_index(labels.size(), fashion_mnist::classes);
  const auto votes = ad::sum_rows_by(one_hot, nearest, clusters);
  const std::int64_t agreeing = ad::sum(ad::max(votes, ad::per_row)).get();
  return 100 * static_cast<double>(agreeing) / static_cast<double>(labels.size());
}

void cluster(fashion_mnist::data_set const& data) {
  fmt::print("device: {}\n", ad::default_context().device().name());
  const matrix images(data.size(), fashion_mnist::pixels, data.images, ad::layout::row_major);
  matrix centres = random_rows(images, clusters);
  indices nearest;
  for (int iteration = 1; iteration <= iterations; ++iteration) {
    find_nearest(images, centres, nearest);
    move_centres(images, nearest, centres);
    if (iteration % iterations_per_report == 0) {
      fmt::print("iteration {}: inertia {:.0f}\n", iteration, inertia(images, centres, nearest));
    }
  }
  fmt::print("purity: {:.2f}% of {} images, in {} clusters\n",
             purity(ad::vector<std::uint8_t>(data.labels), nearest), data.size(), clusters);
}

}  // namespace

int main(int argc, char** argv) try {
  cluster(fashion_mnist::read(fashion_mnist::folder_in(argc, argv), "train"));
} catch (std::exception const& e) {
  fmt::print(stderr, "kmeans: {}\n", e.what());
  return 1;
}
