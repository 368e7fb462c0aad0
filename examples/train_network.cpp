// Trains a 784-256-10 network on Fashion-MNIST, with squared loss and momentum.
//
//   train_network [folder of the data set]

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/atidlas.hpp>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <random>
#include <span>

#include "fashion_mnist.hpp"

namespace {

namespace ad = atidlas;
using fashion_mnist::classes;
using fashion_mnist::data_set;
using fashion_mnist::pixels;
using matrix = ad::matrix<float>;
using samples = ad::matrix_view<const float>;  // One in each column.

constexpr std::int64_t hidden = 256;
constexpr std::int64_t batch = 200;
constexpr int epochs = 3;
constexpr float learning_rate = 0.03F;
constexpr float momentum = 0.9F;

matrix random_weights(std::int64_t outputs, std::int64_t inputs) {
  std::mt19937 generator(inputs);
  std::normal_distribution<float> normal(0, std::sqrt(0.5F / static_cast<float>(inputs)));
  std::vector<float> values(outputs * inputs);
  for (float& value : values) value = normal(generator);
  return {outputs, inputs, values};
}

class network {
 public:
  /// Each product is one kernel, with all the elementwise work on its line.
  void train(samples const& x, samples const& wanted) {
    const float rate = learning_rate / static_cast<float>(x.cols());
    h_ = ad::maximum(w1_ * x, 0);
    error_ = w2_ * h_ - wanted;
    back_ = ad::where(h_ > 0, ad::trans(w2_) * error_, 0);
    v2_ = momentum * v2_ - rate * error_ * ad::trans(h_);
    v1_ = momentum * v1_ - rate * back_ * ad::trans(x);
    w2_ += v2_;
    w1_ += v1_;
  }

  matrix scores(samples const& x) const { return w2_ * ad::maximum(w1_ * x, 0); }

 private:
  matrix w1_ = random_weights(hidden, pixels);
  matrix w2_ = random_weights(classes, hidden);
  matrix v1_ = matrix(hidden, pixels);
  matrix v2_ = matrix(classes, hidden);
  matrix h_, error_, back_;
};

/// A 1 in the row of each sample's class.
matrix one_hot(data_set const& data) {
  const ad::vector<float> labels(std::vector<float>(data.labels.begin(), data.labels.end()));
  return ad::row_index(classes, data.size()) == ad::each_row(labels);
}

double percent_right(matrix const& scores, data_set const& data) {
  const std::vector<float> all = scores.to_host();
  double right = 0;
  for (std::int64_t sample = 0; sample < data.size(); ++sample) {
    const auto own = std::span(all).subspan(sample * classes, classes);
    if (std::ranges::max_element(own) - own.begin() == data.labels[sample]) ++right;
  }
  return 100 * right / static_cast<double>(data.size());
}

void train_and_test(data_set const& training, data_set const& test) {
  ad::context const& context = ad::default_context();
  fmt::print("device: {}\n", context.device().name());
  fmt::print("training a {}-{}-{} network on {} images, {} at a time\n", pixels, hidden, classes,
             training.size(), batch);
  std::fflush(stdout);
  const matrix images(pixels, training.size(), training.images);
  const matrix wanted = one_hot(training);
  const matrix test_images(pixels, test.size(), test.images);

  network net;
  double accuracy = 0;
  for (int epoch = 1; epoch <= epochs; ++epoch) {
    const ad::statistics before = context.statistics();
    const auto start = std::chrono::steady_clock::now();
    std::int64_t steps = 0;
    for (std::int64_t first = 0; first < training.size(); first += batch, ++steps) {
      const ad::range columns(first, std::min(first + batch, training.size()));
      net.train(images(ad::all, columns), wanted(ad::all, columns));
    }
    context.finish();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    const ad::statistics after = context.statistics();

    accuracy = percent_right(net.scores(test_images), test);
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
  const std::span arguments(argv, argc);
  if (argc > 2) throw std::runtime_error("usage: train_network [folder of the data set]");
  char const* const folder = argc == 2 ? arguments[1] : fashion_mnist::default_folder;
  const data_set training = fashion_mnist::read(folder, "train");
  train_and_test(training, fashion_mnist::read(folder, "t10k"));
} catch (std::exception const& e) {
  fmt::print(stderr, "train_network: {}\n", e.what());
  return 1;
}
