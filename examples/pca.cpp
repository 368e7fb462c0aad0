// Finds the principal components of Fashion-MNIST's pictures, and draws the first few.
//
//   pca [folder of the data set]

#include <fmt/core.h>

#include <atidlas/atidlas.hpp>
#include <cstdio>
#include <string>
#include <string_view>

#include "fashion_mnist.hpp"

namespace {

namespace ad = atidlas;
using matrix = ad::matrix<float>;

constexpr std::int64_t side = 28;
constexpr std::int64_t drawn = 3;
constexpr float wanted_share = 0.9F;

/// Each column is a picture. A character is about twice as tall as wide, so it covers two rows.
void draw(ad::matrix_view<const float> const& pictures) {
  constexpr std::string_view shades = " .:-=+*#%@";
  const auto least = ad::each_row(min(pictures, ad::per_col));
  const auto most = ad::each_row(max(pictures, ad::per_col));
  const std::vector<float> levels = matrix((pictures - least) / (most - least)).to_host();
  for (std::int64_t row = 0; row < side; row += 2) {
    std::string line;
    for (std::int64_t picture = 0; picture < pictures.cols(); ++picture) {
      for (std::int64_t col = 0; col < side; ++col) {
        const std::int64_t at = (picture * side + row) * side + col;
        const float level = (levels[at] + levels[at + side]) / 2;
        line += shades[static_cast<std::size_t>(level * (shades.size() - 0.5F))];
      }
      line += "  ";
    }
    fmt::print("{}\n", line);
  }
}

void analyse(fashion_mnist::data_set const& data) {
  fmt::print("device: {}\n", ad::default_context().device().name());
  const matrix images(data.size(), fashion_mnist::pixels, data.images, ad::layout::row_major);
  const auto found = svd(images - ad::each_row(mean(images, ad::per_col)));
  const auto variances = square(found.values());
  const ad::vector<float> shares = cumsum(variances) / sum(variances);

  draw(found.v()(ad::all, ad::range(0, drawn)));
  fmt::print("these {} components have {:.1f}% of the variance, and {} have {:.0f}%\n", drawn,
             100 * shares.at(drawn - 1), sum(shares < wanted_share).get() + 1, 100 * wanted_share);
}

}  // namespace

int main(int argc, char** argv) try {
  analyse(fashion_mnist::read(fashion_mnist::folder_in(argc, argv), "t10k"));
} catch (std::exception const& e) {
  fmt::print(stderr, "pca: {}\n", e.what());
  return 1;
}
