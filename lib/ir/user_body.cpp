#include "ir/user_body.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <vector>

#include "core/text.hpp"

// The text goes through C's first phases of translation, so that a directive or a brace is known
// however it is spelt.

namespace atidlas::ir {
namespace {

using refusal = std::optional<std::string>;
using line = std::vector<std::string_view>;
constexpr auto npos = std::string_view::npos;

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

/// With plain line ends, and none after a backslash. Compilers allow spaces between the two.
std::string spliced(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(part.size());
    const std::size_t line_end = is_among(text.substr(0, 2), {"\r\n", "\n\r"}) ? 2 : 1;
    text.remove_prefix(std::min(line_end, text.size()));
    const std::size_t last = part.find_last_not_of(" \t\v\f");
    const bool goes_on = last != npos && part[last] == '\\';
    result.append(goes_on ? part.substr(0, last) : part).append(goes_on ? "" : "\n");
  }
  return result;
}

/// Of the token or comment at the front, or npos for a comment that is never closed.
std::size_t first_length(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) {
    const std::size_t end = text.find("*/", 2);
    return end == npos ? npos : end + 2;
  }
  if (text[0] == '"' || text[0] == '\'') {
    std::size_t at = 1;
    while (at < text.size() && text[at] != text[0] && text[at] != '\n')
      at += text[at] == '\\' ? 2 : 1;
    return std::min(at < text.size() && text[at] == text[0] ? at + 1 : at, text.size());
  }
  if (is_among(text.substr(0, 2), {"%:", "<%", "%>", "<<", "??"})) return 2;
  return std::clamp<std::size_t>(text.find_first_not_of(core::identifier_characters), 1,
                                 text.size());
}

std::optional<std::vector<line>> tokens_by_line(std::string_view text) {
  std::vector<line> lines(1);
  while (!text.empty()) {
    const std::size_t length = first_length(text);
    if (length == npos) return std::nullopt;
    const std::string_view token = text.substr(0, length);
    text.remove_prefix(length);
    if (token == "\n") {
      lines.emplace_back();
    } else if (!is_among(token, {" ", "\t", "\v", "\f"}) &&
               !is_among(token.substr(0, 2), {"//", "/*"})) {
      lines.back().push_back(token);
    }
  }
  return lines;
}

/// Whether a pragma ends with its loop or its block, or only makes an extension available.
bool is_local(std::span<const std::string_view> pragma) {
  const auto word = [&](std::size_t i) { return i < pragma.size() ? pragma[i] : ""; };
  return is_among(word(0), {"unroll", "nounroll"}) ||
         (word(0) == "clang" && is_among(word(1), {"loop", "fp"})) ||
         (is_among(word(0), {"OPENCL", "STDC"}) && word(1) == "FP_CONTRACT") ||
         (word(0) == "OPENCL" && word(1) == "EXTENSION" && pragma.back() == "enable");
}

/// Follows the braces, along whichever branches of `#if` leave the fewest open.
class checker {
 public:
  refusal read(line const& tokens) {
    if (tokens.empty()) return std::nullopt;
    if (is_among(tokens[0], {"#", "%:"})) return read_directive(std::span(tokens).subspan(1));
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const std::string_view token = tokens[i];
      returns_ = returns_ || token == "return";
      if (is_among(token, {"{", "<%"})) ++depth_;
      if (is_among(token, {"}", "%>"}) && --depth_ < 0) return "a } closes the function itself";
      if (is_among(token, {"#", "%:"})) return "a # does not start its line";
      const bool unrolls = i + 2 < tokens.size() && tokens[i + 2].starts_with("\"unroll");
      if (is_among(token, {"_Pragma", "__pragma"}) && !unrolls)
        return fmt::format("{} could affect other operations; write #pragma", token);
    }
    return std::nullopt;
  }

  refusal finish() const {
    if (!open_.empty()) return "an #if has no #endif";
    if (!returns_) return "its body has no return statement";
    return std::nullopt;
  }

 private:
  struct conditional {
    int depth_before;
    std::optional<int> least_after{};
    bool has_else = false;
  };

  refusal read_directive(std::span<const std::string_view> words) {
    const std::string_view name = words.empty() ? "" : words[0];
    if (is_among(name, {"if", "ifdef", "ifndef"})) {
      open_.push_back({depth_});
    } else if (is_among(name, {"elif", "else", "endif"})) {
      if (open_.empty()) return fmt::format("an #{} has no #if", name);
      end_branch(name);
    } else if (name == "pragma") {
      if (!is_local(words.subspan(1))) return "that #pragma would affect other operations";
    } else if (!is_among(name, {"", "error"})) {
      return fmt::format("#{:.40} would affect other operations; use const variables", name);
    }
    return std::nullopt;
  }

  void end_branch(std::string_view directive) {
    conditional& c = open_.back();
    const int least = std::min(c.least_after.value_or(depth_), depth_);
    c.least_after = least;
    c.has_else = c.has_else || directive == "else";
    depth_ = c.depth_before;
    if (directive != "endif") return;
    depth_ = c.has_else ? least : std::min(least, c.depth_before);
    open_.pop_back();
  }

  int depth_ = 0;
  std::vector<conditional> open_;
  bool returns_ = false;
};

}  // namespace

std::optional<std::string> why_unfit_as_body(std::string_view text) {
  constexpr std::string_view of_trigraphs = "it has a trigraph, which only some compilers replace";
  if (text.find('\0') != npos) return "its body has a null character";
  // These two decide where a comment or a literal ends.
  for (const std::string_view trigraph : {"?\?/", "?\?'"}) {
    if (text.find(trigraph) != npos) return std::string(of_trigraphs);
  }
  const std::string joined = spliced(text);
  const auto lines = tokens_by_line(joined);
  if (!lines) return "a comment is never closed";
  checker body;
  for (line const& tokens : *lines) {
    if (std::ranges::count(tokens, "??") > 0) return std::string(of_trigraphs);
    if (refusal why = body.read(tokens)) return why;
  }
  return body.finish();
}

}  // namespace atidlas::ir
