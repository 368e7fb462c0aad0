#include "tuner/shape_list.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <atidlas/error.hpp>

#include "support/sandbox.hpp"

namespace atidlas::tuner {
namespace {

using testing::HasSubstr;

/// The shapes as text, or else the error.
std::string outcome_of(std::filesystem::path const& file) try {
  std::string text;
  for (auto const& [size, a, b, origin] : read_shapes(file)) {
    text += fmt::format("{}x{}x{} {}{};", size.m, size.n, size.k, a ? 'T' : 'N', b ? 'T' : 'N');
  }
  return text;
} catch (profile_error const& e) {
  return e.what();
}

std::string outcome(std::string_view csv) {
  return outcome_of(test::temporary_folder().write("list.csv", csv));
}

TEST(ShapeList, ReadsTheSameHoweverItWasSaved) {
  for (char const* const csv : {
           "m,n,k,transA,transB\n35,8,2048,T,N\n7,1,9,N,T\n",
           "35,8,2048,T\n7,1,9,,C",
           "\xEF\xBB\xBFm,n,k,transA,transB\r\n35,8,2048,T,N\r\n7,1,9,N,T\r\n",
           "m,n,k,transA,transB\r35,8,2048,T,N\r7,1,9,N,T\r",
           "# Layers, \"old\n\n35,8,2048,T,N  # wide, shallow\n,,,,\n  # more\n7,1,9,N,T\n\n",
           "sep=;\nM;N;K;TRANSA;TRANSB;note\n35;8;2048,0;TRUE;FALSE;a, b, c\n;;\n7;1;9;0;1\n",
           "m\tn\tk\ttrans_a\ttrans_b\n35\t8\t2048.0\tt\tn\n7\t1\t9\tn\tt\n",
           " m , n ,\tk , a_t, b_t ,\n 35\xC2\xA0, 8 ,\t2048, true, false,\n7,1,9,false,true\n",
           "name,transB,k,n,m,transA\n\"a, \"\"b\"\"\nc\",\"N\", \"2048\",8,35,T\nfc #2,T,9,1,7,N",
           "Our model,,\n2024\n\nm,n,k,transA\n35,8,2048,T\nk,m,n,transB\n9,7,1,T\n",
           "# k,n,m,transA,transB\n2.048e+03,8,35,1,0\n9,1,7,0,1\n",
           "m,n,k,a_transposed,opB\n35,8,2048,True,0\n7,1,9,False,C\n",
           "layer,m,n,k,transA,transB\nsum,35,8,2048,T,N\nmax,7,1,9,N,T\nTotal,42,9,2057,,\n",
           "m,n,k,transA,transB,note\n35,8,2048,T,N,total\n7,1,9,N,T\n\nGrand total:,9,2057\n",
           "name,m,n,k,transA,transB\n5\" disk,35,8,2048,T,N # \"old\n\"a\"b,7,1,9,N,T\n",
           "m\tn\tk\ttransA\ttransB\n35\t8\t2048\t\"T\"\n7\t1\t9\t\t\"T\"\n",
           "#,m,n,k,transA,transB\n1,35,8,2048,T,N\n2,7,1,9,N,T\n",
       }) {
    EXPECT_EQ(outcome(csv), "35x8x2048 TN;7x1x9 NT;") << csv;
  }
}

TEST(ShapeList, NamesTheLineAndTheCauseOfAMistake) {
  for (auto const& [csv, message] : std::initializer_list<std::pair<char const*, char const*>>{
           {"m,n,k\r\n\r\n1,0,3", R"(list.csv:3: n is "0", and must be a whole number from 1 to)"},
           {"-1,2,3", R"(:1: m is "-1")"},
           {"1,2,2147483648", R"(:1: k is "2147483648")"},
           {"1,2,3\n#REF!,2,3", R"(:2: m is "#ref!")"},
           {"1,2.5,nan", R"(:1: n is "2.5")"},
           {"1;2;1.000", R"(:1: k is "1.000")"},
           {"m,n,k,note\n1,2,3,\"a\nb\"\n1,2", ":4: k is missing"},
           {"m,n,k\n1,760,16,32", ":2: has 4 cells, but the header has 3"},
           {"1,2,3,N,X", R"(:1: transB is "x", and must be N, T)"},
           {"m,n,k,left\n1,2,3,T", ":2: column 4 has a T, but is not named transA"},
           {"m,n,k,form\n1,2,3,NN\n1,2,3,TN", ":3: column 4 has a T"},
           {"m,n,k,x_is_transposed\n1,2,3,1", ":1: column 4 is not named transA or transB"},
           {"m,n,k,M\n1,2,3,4", ":1: two columns are m"},
           {"\nm,depth,n\n1,2,3", ":2: expected a header that names m, n and k"},
           {"1 2 3", ":1: expected a header"},
           {"1,2,3\n\"4,5,6\n7,8,9", ":2: a quotation mark is never closed"},
           {"x,m,n,k\na,1,2,3\nb,3,2,1\nMean,2,2,2\nMax,3,2,3", ":4: seems to sum up the rows"},
           {"m,n,k\n", "list.csv: has no shapes"},
       }) {
    EXPECT_THAT(outcome(csv), HasSubstr(message));
  }
  EXPECT_THAT(outcome({"\xFF\xFEm\0,\0n\0", 8}), HasSubstr("save it as CSV, in UTF-8"));
  const test::temporary_folder folder;
  EXPECT_THAT(outcome_of(folder.path() / "none.csv"), HasSubstr("none.csv: cannot be read"));
  EXPECT_THAT(outcome_of(folder.path()), HasSubstr("cannot be read"));
}

TEST(ShapeList, IsReadUpToItsLimitsAndNoFurther) {
  EXPECT_EQ(outcome("2147483647,1,1"), "2147483647x1x1 NN;");
  std::string csv;
  for (int row = 0; row < 1024; ++row) csv += "1,2,3\n";
  EXPECT_EQ(std::ranges::count(outcome(csv), ';'), 1024);
  EXPECT_THAT(outcome(csv + "1,2,3"), HasSubstr(":1025: a list has at most 1024 shapes"));
  csv.resize(1 << 20, '#');
  EXPECT_EQ(std::ranges::count(outcome(csv), ';'), 1024);
  EXPECT_THAT(outcome(csv + '#'), HasSubstr("at most 1 MiB"));
}

TEST(ShapeList, ReadsTheBenchmarksOwn) {
  EXPECT_EQ(read_shapes(SOURCE_FOLDER "/bench/deepbench.csv").size(), 132U);
}

}  // namespace
}  // namespace atidlas::tuner
