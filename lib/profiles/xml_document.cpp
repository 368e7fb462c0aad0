#include "profiles/xml_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atidlas/error.hpp>
#include <charconv>
#include <sstream>
#include <utility>

#include "core/text.hpp"
#include "profiles/sources.hpp"

namespace atidlas::profiles {

xml_document::xml_document(std::string_view text, std::string file) : file_(std::move(file)) {
  // The parser's offsets are into UTF-8, which has none of the zero bytes of wider encodings.
  const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  for (std::ptrdiff_t offset = 0; const char c : text) {
    if (c == line_end) line_ends_.push_back(offset);
    if (c != '\0') ++offset;
  }
  const pugi::xml_parse_result parsed = document_.load_buffer(text.data(), text.size());
  if (!parsed) {
    throw profile_error(
        fmt::format("{}: not well-formed XML: {}", origin(parsed.offset), parsed.description()));
  }
  // The format needs five. What a custom operation has is not checked until it is registered.
  if (const pugi::xml_node deep = document_.select_node("/*/*/*/*/*/*/*/*/*").node();
      !deep.empty()) {
    refuse(deep, "elements are nested at most 8 deep");
  }
}

std::ptrdiff_t xml_document::line_of(std::ptrdiff_t offset) const {
  return std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin() + 1;
}

std::string xml_document::origin(std::ptrdiff_t offset) const {
  return fmt::format("{}:{}", file_, line_of(offset));
}

void xml_document::refuse(pugi::xml_node element, std::string_view cause) const {
  throw profile_error(fmt::format("{}: {}", origin(element), cause));
}

void xml_document::refuse(attribute const& a, std::string_view cause) const {
  // Names stay where they were in the parsed text, so their distance is that in the file.
  const std::ptrdiff_t offset = a.owner.offset_debug() + (a.self.name() - a.owner.name());
  throw profile_error(fmt::format(R"({}: {}="{:.80}" in <{}> {})", origin(offset), a.name(),
                                  a.self.value(), a.owner.name(), cause));
}

void xml_document::refuse_text(pugi::xml_node text) const {
  const std::string_view value = text.value();
  const std::size_t first = std::min(value.find_first_not_of(" \t\n"), value.size());
  // The parser has made all line ends alike, so they are counted here and not looked up.
  const auto line = line_of(text.offset_debug()) + std::ranges::count(value.substr(0, first), '\n');
  throw profile_error(fmt::format(
      "{}:{}: {} cannot stand here", file_, line,
      value.substr(first).starts_with(core::no_break_space) ? "a no-break space" : "text"));
}

std::vector<pugi::xml_node> xml_document::children(
    pugi::xml_node parent, std::vector<std::string_view> const& names) const {
  std::vector<pugi::xml_node> result;
  for (const pugi::xml_node child : parent.children()) {
    if (child.type() != pugi::node_element) refuse_text(child);
    if (std::ranges::count(names, child.name()) == 0) {
      refuse(child, fmt::format("<{}> cannot stand here{}", child.name(),
                                std::empty(names)
                                    ? ""
                                    : fmt::format("; expected <{}>", fmt::join(names, "> or <"))));
    }
    result.push_back(child);
  }
  return result;
}

std::vector<xml_document::attribute> xml_document::attributes(
    pugi::xml_node element, std::span<const std::string_view> known) const {
  std::vector<attribute> result;
  for (const pugi::xml_attribute self : element.attributes()) {
    const attribute a{element, self};
    if (std::ranges::find(known, a.name()) == known.end()) {
      refuse(a, fmt::format("is unknown; the attributes here are {}", fmt::join(known, ", ")));
    }
    if (element.attribute(self.name()) != self) refuse(a, "is given twice");
    result.push_back(a);
  }
  return result;
}

xml_document::attribute xml_document::required(pugi::xml_node element, char const* name) const {
  if (!element.attribute(name)) {
    refuse(element, fmt::format("<{}> needs the attribute {}", element.name(), name));
  }
  return {element, element.attribute(name)};
}

std::string xml_document::text(attribute const& a) const {
  std::string value = core::folded(a.self.value());
  if (value.empty()) refuse(a, "is empty");
  return value;
}

bool xml_document::truth(attribute const& a) const {
  constexpr std::array<std::string_view, 2> words{"false", "true"};
  return choice(a, text(a), words) == 1;
}

std::int64_t xml_document::number(attribute const& a, std::int64_t most) const {
  const std::string digits = text(a);
  char const* const end = std::to_address(digits.end());
  std::int64_t value = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  if (error != std::errc{} || stop != end || value < 0 || value > most) {
    refuse(a, fmt::format("must be a whole number from 0 to {}", most));
  }
  return value;
}

std::size_t xml_document::choice(attribute const& a, std::string_view word,
                                 std::span<const std::string_view> words) const {
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) refuse(a, fmt::format("must be one of {}", fmt::join(words, ", ")));
  return static_cast<std::size_t>(found - words.begin());
}

std::string text_of(pugi::xml_document const& document) {
  std::ostringstream out;
  document.save(out, "  ");
  std::string text = std::move(out).str();
  if (text.size() > most_mebibytes << 20U) {
    throw profile_error(
        fmt::format("a profile file is at most {} MiB, and this would have {} bytes",
                    most_mebibytes, text.size()));
  }
  return text;
}

}  // namespace atidlas::profiles
