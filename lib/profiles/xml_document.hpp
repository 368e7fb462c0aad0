#pragma once

#include <cstddef>
#include <cstdint>
#include <pugixml.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace atidlas::profiles {

/// Parsed XML that reads values, and throws `profile_error` with the file and line of a bad one.
class xml_document {
 public:
  /// An attribute, with the element that has it.
  struct attribute {
    pugi::xml_node owner;
    pugi::xml_attribute self;

    std::string_view name() const { return self.name(); }
  };

  xml_document(std::string_view text, std::string file);

  pugi::xml_node top() const { return document_.root(); }
  /// "file:line".
  std::string origin(pugi::xml_node element) const { return origin(element.offset_debug()); }

  /// The children of `parent`, which must all be elements with one of these names.
  std::vector<pugi::xml_node> children(pugi::xml_node parent,
                                       std::vector<std::string_view> const& names) const;
  /// The attributes of `element`, which must each have one of the `known` names, at most once.
  std::vector<attribute> attributes(pugi::xml_node element,
                                    std::span<const std::string_view> known) const;
  attribute required(pugi::xml_node element, char const* name) const;

  /// The value, folded. It must not be empty.
  std::string text(attribute const& a) const;
  bool truth(attribute const& a) const;
  std::int64_t number(attribute const& a, std::int64_t most) const;
  /// The position in `words` of `word`, which is the attribute's value or a part of it.
  std::size_t choice(attribute const& a, std::string_view word,
                     std::span<const std::string_view> words) const;

  [[noreturn]] void refuse(pugi::xml_node element, std::string_view cause) const;
  [[noreturn]] void refuse(attribute const& a, std::string_view cause) const;

 private:
  std::ptrdiff_t line_of(std::ptrdiff_t offset) const;
  std::string origin(std::ptrdiff_t offset) const;
  [[noreturn]] void refuse_text(pugi::xml_node text) const;

  std::string file_;
  std::vector<std::ptrdiff_t> line_ends_;
  pugi::xml_document document_;
};

/// Throws `profile_error` if it would be too large to load.
std::string text_of(pugi::xml_document const& document);

}  // namespace atidlas::profiles
