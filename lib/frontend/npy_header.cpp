#include "frontend/npy_header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>
#include <charconv>
#include <set>

namespace atidlas::detail {
namespace {

/// Reads the few Python literals that a header has.
class literal_reader {
 public:
  explicit literal_reader(std::string_view text) : text_(text) {}

  bool take(std::string_view token) {
    skip_spaces();
    if (!text_.substr(at_).starts_with(token)) return false;
    at_ += token.size();
    return true;
  }

  void expect(std::string_view token) {
    if (!take(token)) refuse(fmt::format("'{}'", token));
  }

  void expect_end() {
    skip_spaces();
    if (at_ < text_.size()) refuse("nothing but spaces");
  }

  std::string string() {
    if (!take("'") && !take("\"")) refuse("a quoted word");
    const char quote = text_[at_ - 1];
    const std::size_t start = at_;
    while (at_ < text_.size() && text_[at_] != quote && text_[at_] >= ' ' && text_[at_] <= '~')
      ++at_;
    if (at_ == text_.size() || text_[at_] != quote) refuse("a closing quote");
    return std::string(text_.substr(start, at_++ - start));
  }

  bool truth() {
    if (take("True")) return true;
    if (!take("False")) refuse("True or False");
    return false;
  }

  /// Calls `item` for each of those between two brackets. A comma may follow the last.
  template <class Item>
  void items(std::string_view open, std::string_view close, Item item) {
    expect(open);
    while (!take(close)) {
      item();
      if (!take(",")) return expect(close);
    }
  }

  std::int64_t extent() {
    skip_spaces();
    std::int64_t value = 0;
    const std::string_view rest = text_.substr(at_);
    const auto [end, failure] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
    if (failure != std::errc() || value < 0) refuse("an extent from 0 to 2^63 - 1");
    at_ += end - rest.data();
    take("L");  // Python 2 marked long integers.
    return value;
  }

 private:
  void skip_spaces() { at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }

  [[noreturn]] void refuse(std::string_view expected) const {
    throw file_error(
        fmt::format("its header is damaged: expected {} at character {}", expected, at_ + 1));
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

npy_header parse_npy_header(std::string_view text) {
  npy_header header;
  literal_reader reader(text);
  std::set<std::string> missing{"descr", "fortran_order", "shape"};
  reader.items("{", "}", [&] {
    const std::string key = reader.string();
    if (missing.erase(key) == 0)
      throw file_error(fmt::format("its header is damaged: '{}' is unknown or repeated", key));
    reader.expect(":");
    if (key == "shape") {
      reader.items("(", ")", [&] { header.extents.push_back(reader.extent()); });
    } else if (key == "fortran_order") {
      header.is_fortran_order = reader.truth();
    } else if (reader.take("[")) {
      throw file_error("it holds records with fields; save each field as an array of its own");
    } else {
      header.descr = reader.string();
    }
  });
  reader.expect_end();
  if (!missing.empty())
    throw file_error(fmt::format("its header is damaged: it has no '{}'", *missing.begin()));
  return header;
}

std::string as_tuple(std::vector<std::int64_t> const& extents) {
  std::string list;
  for (const std::int64_t extent : extents)
    list += fmt::format("{}{}", list.empty() ? "" : ", ", extent);
  return fmt::format("({}{})", list, extents.size() == 1 ? "," : "");
}

std::string text_of(npy_header const& header) {
  return fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': {}, }}", header.descr,
                     header.is_fortran_order ? "True" : "False", as_tuple(header.extents));
}

}  // namespace atidlas::detail
