// Trains a 784-256-10 network on Fashion-MNIST, with swish, softmax, cross-entropy and Adam.
//
//   train_network [folder of the data set]

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/atidlas.hpp>
#include <chrono>
#include <cmath>
#include <cstdio>

#include "fashion_mnist.hpp"

namespace {

namespace ad = atidlas;
using fashion_mnist::classes;
using fashion_mnist::data_set;
using fashion_mnist::pixels;
using matrix = ad::matrix<float>;
using vector = ad::vector<float>;
using samples = ad::matrix_view<const float>;  // One in each column.
using labels = ad::vector_view<const std::uint8_t>;

constexpr std::int64_t hidden = 256;
constexpr std::int64_t batch = 200;
constexpr int epochs = 3;
constexpr float learning_rate = 0.002F;

/// A matrix or a vector that Adam trains.
template <class Array>
struct trained {
  Array value;
  Array gradient = 0 * value;
  Array mean = gradient;
  Array mean_square = gradient;

  /// One kernel, which reads each of the four arrays once. Steps count from 1.
  void update(int step) {
    constexpr double beta1 = 0.9;
    constexpr double beta2 = 0.999;
    const double rate =
        learning_rate * std::sqrt(1 - std::pow(beta2, step)) / (1 - std::pow(beta1, step));
    ad::fuse(ad::assign(mean, beta1 * mean + (1 - beta1) * gradient),
             ad::assign(mean_square, beta2 * mean_square + (1 - beta2) * gradient % gradient),
             ad::assign(value, value - rate * mean / (ad::sqrt(mean_square) + 1e-8)));
  }
};

class layer {
 public:
  layer(std::int64_t outputs, std::int64_t inputs, std::uint64_t seed)
      : weights_{ad::random_normal<float>(outputs, inputs, seed) / std::sqrt(inputs)},
        bias_{vector(outputs)} {}

  // These two return expressions, so what the caller does to them joins the product's kernel.
  auto forward(samples const& x) const { return weights_.value * x + ad::each_col(bias_.value); }
  auto backward(samples const& error) const { return ad::trans(weights_.value) * error; }

  /// `error` is the loss's gradient with respect to `forward(x)`.
  void learn(samples const& x, samples const& error, int step) {
    weights_.gradient = error * ad::trans(x);
    bias_.gradient = ad::sum(error, ad::per_row);
    weights_.update(step);
    bias_.update(step);
  }

 private:
  trained<matrix> weights_;
  trained<vector> bias_;
};

class network {
 public:
  void train(samples const& x, labels const& wanted) {
    z_ = first_.forward(x);
    h_ = swish_(z_);
    scores_ = second_.forward(h_);

    // The gradient of the mean cross-entropy: the softmax, less 1 in the row of the right class.
    const auto odds = ad::exp(scores_ - ad::each_row(ad::max(scores_, ad::per_col)));
    const auto one_hot = ad::row_index(classes, x.cols()) == ad::each_row(wanted);
    error_ = (odds / ad::each_row(ad::sum(odds, ad::per_col)) - one_hot) / x.cols();
    back_ = second_.backward(error_) % swish_slope_(z_);

    ++steps_;
    second_.learn(h_, error_, steps_);
    first_.learn(x, back_, steps_);
  }

  /// Only the one number leaves the device.
  float percent_right(samples const& x, labels const& wanted) const {
    const matrix h = swish_(first_.forward(x));
    return 100 * ad::mean(ad::argmax(second_.forward(h), ad::per_col) == wanted).get();
  }

 private:
  using activation = ad::custom_function<float(float)>;

  activation swish_ =
      ad::define_function<float(float)>("swish", {"x"}, "return x / (1 + exp(-x));");
  activation swish_slope_ = ad::define_function<float(float)>("swish_slope", {"x"}, R"(
    const float s = 1 / (1 + exp(-x));
    return s + x * s * (1 - s);)");
  layer first_{hidden, pixels, /*seed=*/1};
  layer second_{classes, hidden, /*seed=*/2};
  matrix z_, h_, scores_, error_, back_;
  int steps_ = 0;
};

void train_and_test(data_set const& training, data_set const& test) {
  ad::context const& context = ad::default_context();
  fmt::print("device: {}\n", context.device().name());
  fmt::print("training a {}-{}-{} network on {} images, {} at a time\n", pixels, hidden, classes,
             training.size(), batch);
  std::fflush(stdout);
  const matrix images(pixels, training.size(), training.images);
  const matrix test_images(pixels, test.size(), test.images);
  const ad::vector<std::uint8_t> wanted(training.labels);
  const ad::vector<std::uint8_t> test_wanted(test.labels);

  const std::int64_t steps = std::max<std::int64_t>((training.size() + batch - 1) / batch, 1);
  network net;
  float accuracy = 0;
  for (int epoch = 1; epoch <= epochs; ++epoch) {
    const ad::statistics before = context.statistics();
    const auto start = std::chrono::steady_clock::now();
    for (std::int64_t first = 0; first < training.size(); first += batch) {
      const ad::range columns(first, std::min(first + batch, training.size()));
      net.train(images(ad::all, columns), wanted(columns));
    }
    context.finish();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    const ad::statistics after = context.statistics();

    accuracy = net.percent_right(test_images, test_wanted);
    fmt::print(
        "epoch {} of {}: {:.3f} s, {:.0f} images/s, {} kernels per step, {} compiled, {:.2f}% "
        "right\n",
        epoch, epochs, elapsed.count(), static_cast<double>(training.size()) / elapsed.count(),
        (after.launches - before.launches) / steps, after.compilations - before.compilations,
        accuracy);
    std::fflush(stdout);
  }
  fmt::print("test accuracy: {:.2f}% of {} images\n", accuracy, test.size());
}

}  // namespace

int main(int argc, char** argv) try {
  const auto folder = fashion_mnist::folder_in(argc, argv);
  const data_set training = fashion_mnist::read(folder, "train");
  train_and_test(training, fashion_mnist::read(folder, "t10k"));
} catch (std::exception const& e) {
  fmt::print(stderr, "train_network: {}\n", e.what());
  return 1;
}
