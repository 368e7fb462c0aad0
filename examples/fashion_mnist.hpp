#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

/// Fashion-MNIST, by Han Xiao, Kashif Rasul and Roland Vollgraf of Zalando Research: 28x28 grey
/// pictures of ten kinds of clothing. The original MNIST has the same format.
namespace fashion_mnist {

inline constexpr std::int64_t pixels = 784;
inline constexpr std::int64_t classes = 10;

struct data_set {
  std::vector<float> images;  ///< One after another, from 0 to 1.
  std::vector<std::uint8_t> labels;

  std::int64_t size() const { return std::ssize(labels); }
};

/// A program's one argument, or else the folder of Debian's dataset-fashion-mnist.
std::filesystem::path folder_in(int argc, char const* const* argv);

/// Reads the part called "train" or "t10k", compressed or not. Throws if a file is missing or bad.
data_set read(std::filesystem::path const& folder, std::string const& part);

}  // namespace fashion_mnist
