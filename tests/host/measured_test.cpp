#include <fmt/core.h>

#include <atidlas/error.hpp>
#include <cmath>

#include "core/components.hpp"
#include "profiles/lookup.hpp"
#include "profiles/parse.hpp"
#include "profiles/predictor.hpp"
#include "profiles/update.hpp"
#include "support/devices.hpp"
#include "tuner/selection.hpp"
#include "tuner/workload.hpp"

namespace atidlas::profiles {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::string_view two_kernels =
    R"(<kernel template="gemm_fallback" group_rows="64"/><kernel template="gemm_fallback" group_rows="48"/>)";

/// `body` starts on line 2.
std::string with_table(std::string_view body, std::string_view attributes = "") {
  return fmt::format(
      R"(<profiles version="1"><profile device="Card"><operation name="gemm" type="f32"><measured {}>
    {}</measured></operation></profile></profiles>)",
      attributes, body);
}

entry table_of(std::string_view shapes, std::string_view attributes = "") {
  return parse(with_table(fmt::format("{}{}", two_kernels, shapes), attributes), "f.xml")[0]
      .entries[0];
}

problem product_of(std::int64_t m, std::int64_t n = 1) {
  return {.size = {m, n, 1}, .elements = m * n};
}

std::vector<int> ranked(predictor& p, problem const& question, cost_function const& cost) {
  std::vector<int> order;
  for (predictor::prediction const& each : p.rank(question, cost)) order.push_back(each.kernel);
  return order;
}

cost_terms constant(ops::kernel_config const& /*r*/, problem const& /*p*/) { return {1}; }

device card() {
  detail::device_info info;
  info.name = "Card";
  return device(info);
}

TEST(Predictor, GivesAMeasuredShapeItsFastestKernelAndOthersTheirNeighbours) {
  const entry e = table_of(
      R"(<shape m="10" n="1" k="1" microseconds="1 1.01"/><shape m="11" n="1" k="1" microseconds="9 1"/>
    <shape m="1000" n="1" k="1" microseconds="5 -"/>)");
  predictor p(*e.measured, constant);
  for (int twice = 0; twice < 2; ++twice) {
    EXPECT_THAT(ranked(p, product_of(10), constant), ElementsAre(0, 1));
    EXPECT_THAT(ranked(p, product_of(11), constant), ElementsAre(1, 0));
    EXPECT_THAT(ranked(p, product_of(14), constant), ElementsAre(1, 0));
    EXPECT_THAT(ranked(p, product_of(700), constant), ElementsAre(0, 1));
    EXPECT_FLOAT_EQ(p.rank(product_of(11), constant)[1].microseconds, 9);
  }
}

// A kernel's time is its padded rows. Neighbours alone could not tell which pads less.
TEST(Predictor, FollowsHowTheBlocksFitAShapeThatWasNotMeasured) {
  const auto padded = [](std::int64_t m, std::int64_t block) {
    return (m + block - 1) / block * block;
  };
  const cost_function cost = [&](ops::kernel_config const& r, problem const& p) {
    return cost_terms{1, static_cast<double>(padded(p.size.m, r.values[0]))};
  };
  std::string shapes;
  for (const int m : {30, 100, 1000, 5000}) {
    shapes += fmt::format(R"(<shape m="{}" n="1" k="1" microseconds="{} {}"/>)", m,
                          5 + padded(m, 64), 5 + padded(m, 48));
  }
  const entry e = table_of(shapes);
  predictor p(*e.measured, cost);
  for (std::int64_t m = 1; m < 600; ++m) {
    if (padded(m, 64) == padded(m, 48)) continue;
    EXPECT_EQ(p.rank(product_of(m), cost)[0].kernel, padded(m, 64) < padded(m, 48) ? 0 : 1) << m;
  }
}

TEST(Predictor, IsSilentOutOfItsReach) {
  const entry e = table_of(R"(<shape m="100" n="8" k="1" microseconds="2 1"/>)", R"(reach="2")");
  predictor p(*e.measured, constant);
  EXPECT_THAT(ranked(p, product_of(200, 4), constant), ElementsAre(1, 0));
  EXPECT_THAT(ranked(p, product_of(201, 8), constant), IsEmpty());
  problem turned = product_of(100, 8);
  turned.transposed_a = true;
  EXPECT_THAT(ranked(p, turned, constant), IsEmpty());
}

TEST(Measured, MistakesAreNamedWithTheirLine) {
  const auto refuses = [](std::string const& body, std::string const& cause) {
    EXPECT_THAT([&] { parse(with_table(std::string(two_kernels) + body), "f.xml"); },
                testing::ThrowsMessage<profile_error>(testing::ContainsRegex(cause)));
  };
  refuses("", "f.xml:1: <measured> has 0 <shape>");
  refuses(R"(<shape m="1" n="1" microseconds="1"/>)", "f.xml:2: .* has 1 times for 2 kernels");
  for (char const* const bad : {"1,5", "nan", "0", "-1", "1e400"}) {
    refuses(fmt::format(R"(<shape m="1" n="1" microseconds="1 {}"/>)", bad),
            "f.xml:2: .* neither - nor a number");
  }
  refuses(R"(<shape m="1" n="1" microseconds="- -"/>)", "no kernel that ran");
  refuses(R"(<shape m="1" microseconds="1 1"/>)", "f.xml:2: <shape> needs an m and an n");
  refuses(R"(<shape m="1" n="1" size="2" microseconds="1 1"/>)", "size=.* is unknown");
  refuses("<a><a><a><a><a/></a></a></a></a>", "f.xml:2: elements are nested at most 8 deep");
}

TEST(Measured, DoesNotHideAStrategy) {
  std::vector<entry> entries{table_of(R"(<shape m="1" n="1" microseconds="1 1"/>)")};
  entries.push_back({"gemm", directive::as_gemv, {}, {}, {}, ""});
  EXPECT_TRUE(prefers_gemv(entries, element_type::f32, {100, 2, 100}));
}

TEST(Updating, ReplacesOnlyWhatTheNewTableCoversAndKeepsTheRest) {
  const auto near = [](int m) {
    return table_of(
        fmt::format(
            R"(<shape m="{}" n="3" k="2" elements="999" aligned="true" microseconds="0.125 -"/>)",
            m),
        R"(reach="2")");
  };
  document file{"f.xml", R"(<profiles version="1"><!-- mine --><profile device="card">
    <operation name="later" custom="true"><kernel template="later" size="3"/></operation>
    <operation name="gemm"><kernel template="gemm_fallback"/></operation></profile></profiles>)"};
  const auto update = [&](entry const& e) {
    file.text = updated(file, card(), e);
    std::vector<std::int64_t> first_extents;
    for (entry const& each : entries_for(std::array{parse(file.text, file.file)}, card())) {
      first_extents.push_back(each.measured ? each.measured->rows[0].shape.size.m : 0);
    }
    return first_extents;
  };
  EXPECT_THAT(update(near(10)), ElementsAre(10, 0));
  const measurements::row row = parse(file.text, "")[0].entries[0].measured->rows[0];
  EXPECT_EQ(row.shape, near(10).measured->rows[0].shape);
  EXPECT_THAT(row.microseconds, ElementsAre(0.125, INFINITY));
  EXPECT_THAT(update(near(20)), ElementsAre(20, 10, 0));
  EXPECT_THAT(update(near(10)), ElementsAre(10, 20, 0));
  const auto broad = [](int m) {
    return table_of(fmt::format(R"(<shape m="{}" n="1" microseconds="1 2"/>)", m));
  };
  EXPECT_THAT(update(broad(7)), ElementsAre(10, 20, 7, 0));
  EXPECT_THAT(update(near(30)), ElementsAre(30, 10, 20, 7, 0));
  EXPECT_THAT(update(broad(8)), ElementsAre(30, 10, 20, 8, 0));
  EXPECT_THAT(file.text, testing::AllOf(HasSubstr("<!-- mine -->"), HasSubstr(R"(size="3")")));
}

TEST(Updating, KeepsEveryPartOfATablesConditions) {
  const entry table = table_of(R"(<when min_m="1" max_m="2" min_n="3" max_n="4" reduced="false"/>
    <when min_k="5" max_k="6" min_elements="7" max_elements="8" aligned="true"/>
    <shape m="1" n="3" microseconds="1 2"/>)");
  document file{"f.xml", ""};
  for (int turn = 0; turn < 2; ++turn) file.text = updated(file, card(), table);
  const std::vector<entry> entries = parse(file.text, file.file)[0].entries;
  ASSERT_EQ(entries.size(), 1);
  EXPECT_EQ(entries[0].conditions, table.conditions);
}

TEST(Updating, ReplacesATableOfSolvesThatHadOtherPieces) {
  const auto tables_after = [](std::string_view times_at_64) {
    const auto solves = [](int m, std::string_view times) {
      return table_of(fmt::format(R"(<shape m="512" n="8" structured="true" microseconds="1 2"/>
                                     <shape m="{}" n="8" structured="true" microseconds="{}"/>)",
                                  m, times),
                      R"(reach="2")");
    };
    document file{"f.xml", ""};
    for (entry const& e : {solves(64, times_at_64), solves(128, "1 2")})
      file.text = updated(file, card(), e);
    return parse(file.text, file.file)[0].entries.size();
  };
  EXPECT_EQ(tables_after("1 2"), 1);
  EXPECT_EQ(tables_after("0.5 1"), 2);
}

TEST(Strategy, TakesNoFlagsSinceItIsChosenBySizeAlone) {
  EXPECT_THAT(
      [] {
        parse(
            "<profiles version='1'>\r<profile><operation name='gemm'><as_gemv>\r"
            "<when transposed_a='true'/></as_gemv></operation></profile></profiles>",
            "f.xml");
      },
      testing::ThrowsMessage<profile_error>(HasSubstr("f.xml:3: the <when> of <as_gemv>")));
}

TEST(Updating, KeepsADevicesNameAsText) {
  detail::device_info info;
  info.name = R"(A "<b>" & c)";
  const std::string text =
      updated({"f.xml", ""}, device(info), table_of(R"(<shape m="1" n="1" microseconds="1 2"/>)"));
  EXPECT_THAT(entries_for(std::array{parse(text, "")}, device(info)), Not(IsEmpty()));
}

TEST(Selection, KeepsWhatPaysAndWhatAWorkloadHadBefore) {
  std::vector<std::vector<double>> times(3, std::vector<double>(100, 1));
  times[0].assign(100, 2);
  times[0][0] = 0.9;   // Gains little in the mean, but was in force there.
  times[2][1] = 0.99;  // Noise.
  std::vector<double> before = times[0];
  EXPECT_THAT(tuner::select_kernels(times, before), ElementsAre(testing::AnyOf(1, 2), 0));
  before[0] = 1;
  EXPECT_EQ(tuner::select_kernels(times, before).size(), 1);
}

TEST(Results, AgreeButForRoundingAndNotWhereOneIsNaN) {
  const auto close = [](element_type type, std::vector<double> const& a,
                        std::vector<double> const& b) {
    return tuner::are_close(type, core::bytes_of(type, a), core::bytes_of(type, b));
  };
  EXPECT_TRUE(close(element_type::f32, {100, 0, NAN}, {100.001, 0.001, NAN}));
  EXPECT_FALSE(close(element_type::f32, {100, 0}, {100, 0.1}));
  EXPECT_FALSE(close(element_type::f64, {100, 0}, {100, 1e-6}));
  EXPECT_FALSE(close(element_type::f32, {100, 0}, {100, NAN}));
  EXPECT_FALSE(close(element_type::i32, {1e6}, {1e6 + 1}));
}

}  // namespace
}  // namespace atidlas::profiles
