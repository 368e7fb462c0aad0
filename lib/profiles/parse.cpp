#include "profiles/parse.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "core/element_types.hpp"
#include "profiles/xml_document.hpp"

namespace atidlas::profiles {
namespace {

using attribute = xml_document::attribute;
using names = std::vector<std::string_view>;

constexpr std::int64_t format_version = 1;
constexpr std::array<std::string_view, 4> directive_names{"kernel", "as_gemv", "expanded",
                                                          "in_loader"};

std::size_t choice(xml_document const& xml, attribute const& a, names const& words) {
  return xml.choice(a, xml.text(a), words);
}

condition read_condition(xml_document const& xml, pugi::xml_node when) {
  condition c;
  const std::array<std::pair<std::string_view, std::int64_t*>, 8> limits{
      {{"min_m", &c.m.min},
       {"max_m", &c.m.max},
       {"min_n", &c.n.min},
       {"max_n", &c.n.max},
       {"min_k", &c.k.min},
       {"max_k", &c.k.max},
       {"min_elements", &c.elements.min},
       {"max_elements", &c.elements.max}}};
  const std::array<std::pair<std::string_view, std::optional<bool>*>, 7> flags{
      {{"aligned", &c.aligned},
       {"transposed", &c.transposed},
       {"transposed_a", &c.transposed_a},
       {"transposed_b", &c.transposed_b},
       {"reduced", &c.reduced},
       {"revisited", &c.revisited},
       {"structured", &c.structured}}};
  names known;
  for (auto const& limit : limits) known.push_back(limit.first);
  for (auto const& flag : flags) known.push_back(flag.first);

  for (attribute const& a : xml.attributes(when, known)) {
    for (auto const& [name, limit] : limits) {
      if (name == a.name()) *limit = xml.number(a, bounds{}.max);
    }
    for (auto const& [name, flag] : flags) {
      if (name == a.name()) *flag = choice(xml, a, {"false", "true"}) == 1;
    }
    if (std::ranges::any_of(std::array{c.m, c.n, c.k, c.elements},
                            [](bounds b) { return b.min > b.max; })) {
      xml.refuse(a, "leaves no size between the minimum and the maximum");
    }
  }
  xml.children(when, {});
  return c;
}

templates::recipe read_recipe(xml_document const& xml, pugi::xml_node kernel,
                              std::string_view operation) {
  std::vector<templates::any_template const*> offered;
  names offered_names;
  for (auto const* const family : templates::all_templates()) {
    if (family->operation != operation) continue;
    offered.push_back(family);
    offered_names.push_back(family->name);
  }
  templates::any_template const& family =
      *offered[choice(xml, xml.required(kernel, "template"), offered_names)];

  names known;
  for (auto const& parameter : family.parameters) known.push_back(parameter.name);
  known.emplace_back("template");
  templates::recipe recipe{&family, family.defaults};
  for (attribute const& a : xml.attributes(kernel, known)) {
    const auto position =
        static_cast<std::size_t>(std::ranges::find(known, a.name()) - known.begin());
    if (position == family.parameters.size()) continue;
    names const& words = family.parameters[position].words;
    recipe.values.at(position) = words.empty()
                                     ? static_cast<int>(xml.number(a, templates::largest_parameter))
                                     : static_cast<int>(choice(xml, a, words));
  }
  if (const auto why = why_invalid(recipe)) {
    xml.refuse(kernel, fmt::format("impossible parameters for {}: {}", family.name, *why));
  }
  return recipe;
}

std::vector<element_type> read_types(xml_document const& xml, attribute const& a) {
  names known;
  for (core::type_info const& type : core::type_table) known.push_back(type.name);
  std::vector<element_type> types;
  std::istringstream words(xml.text(a));
  for (std::string word; words >> word;) {
    types.push_back(core::type_table.at(xml.choice(a, word, known)).type);
  }
  return types;
}

/// What the templates that are known so far have as `member`.
names known_names(std::string_view templates::any_template::*member) {
  names all;
  for (auto const* const family : templates::all_templates()) {
    if (std::ranges::count(all, family->*member) == 0) all.push_back(family->*member);
  }
  return all;
}

void read_operation(xml_document const& xml, pugi::xml_node operation, std::vector<entry>& into) {
  std::vector<element_type> types;
  bool is_custom = false;
  for (attribute const& a : xml.attributes(operation, names{"name", "type", "custom"})) {
    if (a.name() == "type") types = read_types(xml, a);
    if (a.name() == "custom") is_custom = choice(xml, a, {"false", "true"}) == 1;
  }
  // A program may register a custom template later, or never.
  const auto must_wait = [&](attribute const& a, names const& known) {
    return is_custom && std::ranges::count(known, xml.text(a)) == 0;
  };
  names operations = known_names(&templates::any_template::operation);
  operations.insert(operations.end(), templates::composites.begin(), templates::composites.end());
  if (must_wait(xml.required(operation, "name"), operations)) return;
  const std::string_view name =
      operations[choice(xml, xml.required(operation, "name"), operations)];

  const bool is_composite = std::ranges::count(templates::composites, name) > 0;
  const auto elements = is_composite     ? xml.children(operation, {"expanded", "in_loader"})
                        : name == "gemm" ? xml.children(operation, {"kernel", "as_gemv"})
                                         : xml.children(operation, {"kernel"});
  for (const pugi::xml_node element : elements) {
    const auto kind = static_cast<directive>(std::ranges::find(directive_names, element.name()) -
                                             directive_names.begin());
    entry e{name, kind, {}, types, {}, xml.origin(element)};
    if (kind != directive::kernel) {
      xml.attributes(element, {});
    } else if (must_wait(xml.required(element, "template"),
                         known_names(&templates::any_template::name))) {
      continue;
    } else {
      e.recipe = read_recipe(xml, element, name);
    }
    for (const pugi::xml_node when : xml.children(element, {"when"})) {
      e.conditions.push_back(read_condition(xml, when));
    }
    into.push_back(std::move(e));
  }
}

profile read_profile(xml_document const& xml, pugi::xml_node element) {
  profile p;
  for (attribute const& a :
       xml.attributes(element, names{"device", "architecture", "vendor", "kind"})) {
    if (a.name() == "device") p.devices.device = xml.text(a);
    if (a.name() == "architecture") p.devices.architecture = xml.text(a);
    if (a.name() == "vendor") p.devices.vendor = xml.text(a);
    if (a.name() == "kind") {
      p.devices.kind = static_cast<device_kind>(choice(xml, a, {"cpu", "gpu", "other"}));
    }
  }
  for (const pugi::xml_node operation : xml.children(element, {"operation"})) {
    read_operation(xml, operation, p.entries);
  }
  return p;
}

}  // namespace

profile_set parse(std::string_view xml, std::string const& file) {
  const xml_document document(xml, file);
  profile_set result;
  for (const pugi::xml_node root : document.children(document.top(), {"profiles"})) {
    // First, since what a later format adds would otherwise be reported as mistakes.
    const attribute version = document.required(root, "version");
    if (document.number(version, bounds{}.max) != format_version) {
      document.refuse(version, fmt::format("is a format that this atidlas cannot read; it reads "
                                           "version {}",
                                           format_version));
    }
    document.attributes(root, names{"version"});
    for (const pugi::xml_node element : document.children(root, {"profile"})) {
      result.push_back(read_profile(document, element));
    }
  }
  return result;
}

}  // namespace atidlas::profiles
