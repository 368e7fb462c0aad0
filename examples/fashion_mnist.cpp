#include "fashion_mnist.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

namespace fashion_mnist {
namespace {

namespace fs = std::filesystem;
using bytes = std::vector<std::uint8_t>;

[[noreturn]] void refuse(fs::path const& file, std::string_view cause) {
  throw std::runtime_error(fmt::format("{}: {}", file.string(), cause));
}

/// zlib passes a file through if it is not compressed.
bytes read_all(fs::path const& file) {
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> in(gzopen(file.c_str(), "rb"), gzclose);
  if (!in) {
    refuse(file,
           "cannot be opened, with or without .gz. Install dataset-fashion-mnist, or give "
           "the folder that holds its four files");
  }
  bytes all;
  std::array<std::uint8_t, 65536> piece{};
  int count = 0;
  while ((count = gzread(in.get(), piece.data(), piece.size())) > 0) {
    all.insert(all.end(), piece.begin(), piece.begin() + count);
  }
  if (count < 0) refuse(file, "cannot be read, or is damaged");
  return all;
}

/// The items of an IDX file of bytes: a magic number, `rank` big-endian extents, and the data.
bytes read_idx(fs::path file, std::size_t rank, std::size_t item_size) {
  if (fs::exists(file.string() + ".gz")) file += ".gz";
  bytes all = read_all(file);
  const auto word = [&](std::size_t index) {
    std::size_t value = 0;
    for (std::size_t i = 0; i < 4; ++i) value = value << 8U | all[4 * index + i];
    return value;
  };
  const std::size_t header = 4 * (rank + 1);
  if (all.size() < header || word(0) != 0x800 + rank) refuse(file, "is not the expected IDX file");
  if (word(1) == 0 || all.size() - header != word(1) * item_size) {
    refuse(file, fmt::format("should hold {} items of {} bytes, and at least one, but has {} bytes",
                             word(1), item_size, all.size() - header));
  }
  all.erase(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(header));
  return all;
}

}  // namespace

fs::path folder_in(int argc, char const* const* argv) {
  if (argc > 2) throw std::runtime_error("takes one argument at most: the folder of the data set");
  return argc == 2 ? argv[1] : "/usr/share/datasets/fashion-mnist";
}

data_set read(fs::path const& folder, std::string const& part) {
  const bytes images = read_idx(folder / (part + "-images-idx3-ubyte"), 3, pixels);
  const fs::path labels_file = folder / (part + "-labels-idx1-ubyte");
  data_set result{std::vector<float>(images.size()), read_idx(labels_file, 1, 1)};
  if (result.size() * pixels != std::ssize(images))
    refuse(labels_file, "has not one label per image");
  if (std::ranges::max(result.labels) >= classes) refuse(labels_file, "has a label over 9");
  std::ranges::transform(images, result.images.begin(),
                         [](std::uint8_t grey) { return static_cast<float>(grey) / 255; });
  return result;
}

}  // namespace fashion_mnist
