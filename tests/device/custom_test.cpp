#include <cmath>
#include <complex>
#include <numeric>

#include "support/guarded.hpp"
#include "support/host_reductions.hpp"

namespace test {
namespace {

using ad::define_function;
using ad::per_col;
using ad::per_row;
using testing::ElementsAre;
using matrix = ad::matrix<float>;
using vector = ad::vector<float>;

auto unary(std::string name, std::string body) {
  return define_function<float(float)>(std::move(name), {"x"}, std::move(body));
}

auto folded() { return unary("folded", "if (x < 0) return -3 * x;\nreturn x + 1;"); }

host_matrix folded(host_matrix const& a) {
  return {a.rows(), a.cols(),
          [&](int64_t i, int64_t j) { return a(i, j) < 0 ? -3 * a(i, j) : a(i, j) + 1; }};
}

TEST(CustomFunctions, BranchPerElementOnTheVectorPathsAndTheirTails) {
  for (ad::context const& where : both_contexts()) {
    for (const ad::shape size : {ad::shape{68, 36}, ad::shape{67, 37}}) {
      const host_matrix values = small_integers(size.rows, size.cols, 1);
      const guarded<float> a(values, {.padding = 4}, where);
      EXPECT_EQ(launches_in([&] { a.view() = folded()(folded()(a.view())); }, where), 1);
      EXPECT_TRUE(a.holds(folded(folded(values))));
    }
  }
}

TEST(CustomFunctions, TakeEightOperandsOfEveryKindInOrder) {
  const auto digits =
      define_function<double(float, float, double, int, int64_t, bool, ad::half, std::uint8_t)>(
          "digits", {"a", "b", "c", "d", "e", "f", "g", "h"},
          "return ((((((a * 10.0 + b) * 10 + c) * 10 + d) * 10 + e) * 10 + f) * 10 + g) * 10 + h;");
  const matrix a{{1, 2}, {3, 4}};
  const vector v{5, 6};
  const ad::scalar<float> s = 7;
  // 2.75 is truncated on its way to an integer parameter.
  const ad::matrix<double> result =
      digits(a, each_row(v), s, a + 1.75F, ad::row_index(2, 2), a > 2, 8, 9);
  EXPECT_TRUE(holds(result, {{15720089, 26730089}, {35741189, 46751189}}));
}

TEST(CustomFunctions, LoopOverIntegersAndYieldMasks) {
  const auto gcd = define_function<int64_t(int64_t, int64_t)>("gcd", {"a", "b"}, R"(
    while (b != 0) {
      const long rest = a % b;
      a = b;
      b = rest;
    }
    return a;  // A last comment must not swallow the closing brace.)");
  const auto odd = define_function<bool(int)>("odd", {"n"}, "return n & 1;");
  ad::vector<int64_t> result(100);
  const auto numbers = ad::row_index(100);
  result = where(odd(numbers), gcd(numbers, 45), -1) + odd(numbers);
  EXPECT_TRUE(holds(
      result, {100, 1, [](int64_t i, int64_t) { return i % 2 == 1 ? std::gcd(i, 45) + 1 : -1; }}));
}

TEST(CustomFunctions, SeeComplexNumbersAsPairs) {
  using c64 = std::complex<float>;
  const auto turned =
      define_function<c64(c64, float)>("turned", {"z", "by"}, "return by * (float2)(-z.y, z.x);");
  const auto slope = define_function<float(c64)>("slope", {"z"}, "return z.y / z.x;");
  std::vector<c64> values(37, {1, 2});
  values[36] = {4, 1};
  const ad::vector<c64> z(values);
  const ad::vector<c64> result = turned(z, slope(z));
  std::vector<c64> expected(37, {-4, 2});
  expected[36] = {-0.25F, 1};
  EXPECT_EQ(result.to_host(), expected);
}

TEST(CustomFunctions, FuseAboveProductsAndOnBothSidesOfReductions) {
  const host_matrix a = small_integers(36, 28, 1);
  const host_matrix b = small_integers(28, 20, 2);
  for (ad::context const& where : both_contexts()) {
    const matrix on_a = a.as_matrix<float>(where);
    const matrix on_b = b.as_matrix<float>(where);
    matrix c(36, 20, where);
    vector v(36, where);
    ad::scalar<float> s(where);
    const auto f = folded();
    EXPECT_EQ(launches_in([&] { c = f(on_a * on_b); }, where), 1);
    EXPECT_EQ(launches_in([&] { v = f(sum(f(on_a), per_row)); }, where), 1);
    EXPECT_LE(launches_in([&] { s = f(sum(f(on_a))); }, where), 2);
    EXPECT_TRUE(holds(c, folded(product(a, b))));
    EXPECT_TRUE(holds(v, folded(reduced(folded(a), sum_of, per_row))));
    EXPECT_TRUE(holds(s, folded(reduced(folded(a), sum_of))));
  }
}

TEST(CustomReductions, TakeEveryAxisAndStartFromTheirIdentity) {
  const auto times = ad::define_reduction<float>("product", 1, "return a * b;");
  const auto product_of = [](line const& values) {
    return std::accumulate(values.begin(), values.end(), 1.0, std::multiplies());
  };
  for (ad::context const& where : both_contexts()) {
    for (const ad::shape size : {ad::shape{67, 37}, ad::shape{3, 20011}}) {
      const host_matrix draws = indices_below(size.cols, size.rows * size.cols, 1);
      const host_matrix factors(size.rows, size.cols, [&](int64_t i, int64_t j) {
        const auto drawn = static_cast<int>(draws(i + j * size.rows));
        return (drawn == 0 ? 2 : 1) * (drawn % 2 == 0 ? 1 : -1);
      });
      const guarded<float> a(factors, {.padding = 1}, where);
      EXPECT_TRUE(holds(ad::scalar<float>(times(a.view())), reduced(factors, product_of)));
      EXPECT_TRUE(holds(vector(times(a.view(), per_row)), reduced(factors, product_of, per_row)));
      EXPECT_TRUE(holds(vector(times(a.view(), per_col)), reduced(factors, product_of, per_col)));
    }
  }
  EXPECT_EQ(times(vector(0)).get(), 1);
  EXPECT_THAT(vector(times(matrix(2, 0), per_row)).to_host(), ElementsAre(1, 1));
}

TEST(CustomReductions, FuseWhereBuiltInOnesDo) {
  const auto common = ad::define_reduction<int>("common_bits", -1, "return a & b;");
  const ad::matrix<int> a{{7, 13, 5}, {6, 3, 14}};
  ad::matrix<int> rest(2, 3);
  EXPECT_EQ(launches_in([&] { rest = a - each_col(common(a, per_row)); }), 1);
  EXPECT_TRUE(holds(rest, {{2, 8, 0}, {4, 1, 12}}));

  const auto widest = ad::define_reduction<float>("widest", 0, "return fmax(fabs(a), fabs(b));");
  const host_matrix x = small_integers(67, 29, 1);
  const host_matrix y = small_integers(29, 37, 2);
  const auto widest_of = [](line const& v) { return std::max(max_of(v), -min_of(v)); };
  EXPECT_TRUE(holds(vector(widest(x.as_matrix<float>() * y.as_matrix<float>(), per_row)),
                    reduced(product(x, y), widest_of, per_row)));
}

TEST(CustomBadInput, ABodyThatDoesNotCompileGivesItsNameAndLine) {
  const auto broken = unary("broken", "const float y = x;\n\nreturn y + nonsense;");
  const auto worse = ad::define_reduction<float>("worse", 0, "float c = a;\nreturn c + rubbish;");
  vector x{1, 2};
  for (int again = 0; again < 2; ++again) {
    EXPECT_THAT([&] { x = folded()(x) + broken(x); },
                throws<ad::compile_error>("broken:3:", "nonsense"));
  }
  EXPECT_THAT([&] { return worse(x).get(); }, throws<ad::compile_error>("worse:2:", "rubbish"));
  EXPECT_THAT(x.to_host(), ElementsAre(1, 2));
  x = folded()(x);
  EXPECT_THAT(x.to_host(), ElementsAre(2, 3));
}

TEST(CustomBadInput, ABodyThatCanEndWithoutAResultOrNeverEndsIsRefusedInItsOwnLines) {
  vector x{1, 2};
  EXPECT_THAT([&] { x = unary("partial", "if (x > 0) return x;")(x); },
              throws<ad::compile_error>("partial:3:"));
  EXPECT_THAT([&] { x = unary("unclosed", "if (x > 0) {\nreturn x;")(x); },
              throws<ad::compile_error>("unclosed:4:"));
}

TEST(CustomBadInput, NamesMustBeIdentifiersAndOneForEachParameter) {
  for (char const* const name : {"", "2x", "a b", "a-b", "f(", "caf\xc3\xa9"}) {
    EXPECT_THAT([&] { unary(name, "return x;"); }, throws<ad::compile_error>(name));
    EXPECT_THROW(define_function<float(float)>("f", {name}, "return 1;"), ad::compile_error)
        << name;
    EXPECT_THROW(ad::define_reduction<float>(name, 0, "return a + b;"), ad::compile_error) << name;
  }
  EXPECT_THAT([] { define_function<float(float, float)>("few", {"x"}, "return x;"); },
              throws<ad::compile_error>("few"));
  EXPECT_THAT(
      [] {
        define_function<float(float)>("many", {"x", "y", "z"}, "return x;");
      },
      throws<ad::compile_error>("many"));
}

TEST(CustomBadInput, ABodyMustReturnAndMayNotReachOutsideItself) {
  for (char const* const body :
       {"", "x + 1;", "#define exp log\nreturn x;", "#undef NAN\nreturn x;",
        "  #  define exp log\nreturn x;", "#include \"a.h\"\nreturn x;"}) {
    EXPECT_THAT([&] { unary("refused", body); }, throws<ad::compile_error>("refused")) << body;
  }
}

TEST(CustomBadInput, ANameThatIsTakenChangesNothingElse) {
  const auto fake_exp = unary("exp", "return 100 + exp(x);");
  const auto x0 = unary("x0", "return 2 * x;");
  const auto numbers = define_function<float(float, float)>("numbers", {"m", "i"}, "return m - i;");
  const auto kernel_name = unary("matrix_axpy", "return x + 1000;");
  const vector x{0, 0};
  EXPECT_THAT(vector(fake_exp(x) + exp(x) + x0(x + 5) + numbers(x, 2) + kernel_name(x)).to_host(),
              testing::Each(1110));

  const auto fake_sum = ad::define_reduction<float>("sum", 1, "return a * b;");
  const vector y{2, 3, 4};
  EXPECT_EQ((100 * fake_sum(y) + sum(y)).get(), 2409);
}

TEST(CustomBadInput, TheSameNameWithANewBodyIsANewFunction) {
  const vector x{1, 2};
  const auto first = unary("twin", "return x + 10;");
  EXPECT_THAT(vector(first(x)).to_host(), ElementsAre(11, 12));
  const auto second = unary("twin", "return x + 20;");
  EXPECT_THAT(vector(second(x)).to_host(), ElementsAre(21, 22));
  EXPECT_THAT(vector(first(x)).to_host(), ElementsAre(11, 12));
  EXPECT_THAT(vector(second(x) - first(x)).to_host(), ElementsAre(10, 10));

  const auto lowest = [&](float start) {
    return ad::define_reduction<float>("lowest", start, "return fmin(a, b);")(vector(0)).get();
  };
  EXPECT_EQ(lowest(INFINITY), INFINITY);
  EXPECT_EQ(lowest(255), 255);
}

}  // namespace
}  // namespace test
