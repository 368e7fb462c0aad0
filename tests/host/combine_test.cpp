#include "profiles/combine.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <atidlas/error.hpp>

#include "profiles/lookup.hpp"

namespace atidlas::profiles {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;
using documents = std::vector<document>;

device card(std::string name = "Card <9000> & \"Co\"") {
  detail::device_info info;
  info.name = std::move(name);
  info.architecture = "sm_90";
  info.vendor = "nvidia";
  info.kind = device_kind::gpu;
  return device(info);
}

/// A profile whose one kernel can be told from the others by `mark`.
std::string marked(std::string_view selector, int mark) {
  return fmt::format(R"(<profile {}><operation name="gemm" type="f64">
    <kernel template="gemm_fallback" group_rows="{}"><when max_n="{}"/></kernel>
    </operation></profile>)",
                     selector, mark, mark);
}

document file(std::string const& body) {
  return {"in.xml", R"(<profiles version="1">)" + body + "</profiles>"};
}

/// The entries for a device, without their origins.
std::vector<std::string> choices(std::vector<documents> const& sources, device const& target) {
  std::vector<profile_set> ranked(sources.size());
  std::ranges::transform(sources, ranked.begin(), parse_all);
  std::vector<std::string> result;
  for (entry const& e : entries_for(ranked, target)) {
    std::string text = fmt::format("{} {}", e.operation, static_cast<int>(e.kind));
    if (e.kind == directive::kernel) text += describe(e.config);
    if (e.measured)
      text += fmt::format(" {} {}", e.measured->kernels.size(), e.measured->rows.size());
    for (const element_type type : e.types) text += fmt::format(" {}", static_cast<int>(type));
    for (condition const& c : e.conditions) text += fmt::format(" {}", c.n.max);
    result.push_back(text);
  }
  return result;
}

std::vector<documents> alone(std::string text) { return {{{"out.xml", std::move(text)}}}; }

TEST(Combine, AMergedFileMeansWhatTheFolderDoes) {
  documents folder = shipped();
  folder.push_back(file(marked(R"(kind="gpu")", 1) + marked(R"(device="other")", 2)));
  folder.push_back(file(marked(R"(kind="gpu")", 3) + marked(R"(vendor="nvidia")", 4)));
  for (device const& target : {card(), card("Other")}) {
    EXPECT_EQ(choices(alone(merged(folder)), target), choices({folder}, target));
  }
}

TEST(Combine, AnExportMakesTheSameChoicesForItsDeviceAlone) {
  const std::vector<documents> sources{
      {file(marked("", 1) + marked(R"(kind="cpu")", 2)), file(marked(R"(vendor="nvidia")", 3))},
      {file(marked(R"(architecture="sm_90")", 4))},
      shipped()};
  const auto copy = alone(exported(sources, card()));
  ASSERT_GT(choices(sources, card()).size(), 20U);
  EXPECT_EQ(choices(copy, card()), choices(sources, card()));
  EXPECT_THAT(choices(copy, card("Other")), testing::IsEmpty());
}

TEST(Combine, KeepsCommentsAndEntriesThatWaitForTheirTemplate) {
  const documents folder{{"in.xml",
                          "\xEF\xBB\xBF"
                          R"(<?xml version="1.0"?><!--top-->
    <profiles version="1"><!--before--><profile><!--inside-->
      <operation name="blur" custom="true"><kernel template="box" radius="3"/></operation>
    </profile><!--elsewhere--><profile kind="cpu"/></profiles>)"}};
  const auto keeps = AllOf(HasSubstr("<!--top-->"), HasSubstr("<!--before-->"),
                           HasSubstr("<!--inside-->"), HasSubstr(R"(template="box" radius="3")"));
  const std::string once = merged(folder);
  EXPECT_THAT(once, AllOf(keeps, HasSubstr("<!--elsewhere-->")));
  EXPECT_EQ(merged(alone(once)[0]), once);
  EXPECT_THAT(exported(std::vector<documents>{folder}, card()),
              AllOf(keeps, Not(HasSubstr("elsewhere"))));
}

TEST(Combine, WritesNothingThatCouldNotBeLoaded) {
  const documents bad{file(""), file("\n" + marked(R"(colour="red")", 1))};
  const auto names_the_line = ThrowsMessage<profile_error>(HasSubstr("in.xml:2: colour"));
  EXPECT_THAT([&] { merged(bad); }, names_the_line);
  EXPECT_THAT([&] { exported(std::vector<documents>{bad}, card()); }, names_the_line);

  const documents large(2, file("<!--" + std::string(2 << 20, '.') + "-->"));
  EXPECT_THAT([&] { merged(large); }, ThrowsMessage<profile_error>(HasSubstr("at most 4 MiB")));
}

}  // namespace
}  // namespace atidlas::profiles
