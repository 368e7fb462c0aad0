// The calls of every_routine.c in one type, T. It is included once for each.

#define OURS(name) JOIN(clblas, UPPER, name)
#define THEIRS(name) JOIN(cblas_, LOWER, name)
#define LOCAL(name) JOIN(name, _of_, LOWER)

#define DEVICE(array) (array)->memory, (array)->offset
#define HOST(array) ((T*)(array)->host + (array)->offset)
#define REAL_HOST(array) ((REAL*)(array)->host + (array)->offset)
#define QUEUE 1, &queue, 0, NULL, &done

// Fills the arrays, and compares what the two calls make of them.
#define CHECK_WITH(prepare, slack, ours, arguments, reference) \
  (LOCAL(fill)(), (prepare), upload(), (reference),            \
   compare(QUOTE(ours), ours arguments, sizeof(REAL), slack))
#define CHECK(ours, arguments, reference) CHECK_WITH((void)0, 0, ours, arguments, reference)
#define ROUNDED(ours, arguments, reference) CHECK_WITH((void)0, 4, ours, arguments, reference)
#define BOTH(name, ours, theirs) CHECK(OURS(name), ours, THEIRS(name) theirs)
// Once more with a zero beta, and a target of NaN.
#define UPDATE(target, name, ours, theirs) \
  (BOTH(name, ours, theirs), weight = 0,   \
   CHECK_WITH(poison(target), 0, OURS(name), ours, THEIRS(name) theirs), weight = 1)

// The arguments for clBLAS, and with an underscore those for CBLAS.
#define X DEVICE(x), v.inc_x
#define X_ HOST(x), v.inc_x
#define Y DEVICE(y), v.inc_y
#define Y_ HOST(y), v.inc_y
#define A DEVICE(a), ld
#define A_ HOST(a), ld
#define B DEVICE(b), ld + 1
#define B_ HOST(b), ld + 1
#define OUT DEVICE(c), ld + 2
#define OUT_ HOST(c), ld + 2
#define SCRATCH b->memory
#define ORDER_ (v.order == clblasRowMajor ? CblasRowMajor : CblasColMajor)
#define SIDE_ (v.side == clblasLeft ? CblasLeft : CblasRight)
#define TRANS_(t) \
  ((t) == clblasNoTrans ? CblasNoTrans : (t) == clblasTrans ? CblasTrans : CblasConjTrans)
#define HALF v.order, v.uplo
#define HALF_ ORDER_, (v.uplo == clblasUpper ? CblasUpper : CblasLower)
#define TRIANGLE v.uplo, v.trans, v.diag
#define TRIANGLE_                                                     \
  (v.uplo == clblasUpper ? CblasUpper : CblasLower), TRANS_(v.trans), \
      (v.diag == clblasUnit ? CblasUnit : CblasNonUnit)

#undef ALPHA
#undef ALPHA_
#undef BETA
#undef BETA_
#undef SY
#undef SB
#undef SP
#if IS_COMPLEX
#define ALPHA BY_VALUE(2, -1)
#define ALPHA_ (&(T){2 - I})
#define BETA BY_VALUE(-3 * weight, 2 * weight)
#define BETA_ (&(T){(-3 + 2 * I) * weight})
#define SY(rest) he##rest
#define SB(rest) hb##rest
#define SP(rest) hp##rest
#else
#define ALPHA 2
#define ALPHA_ 2
#define BETA (-3 * weight)
#define BETA_ (-3 * weight)
#define SY(rest) sy##rest
#define SB(rest) sb##rest
#define SP(rest) sp##rest
#endif

static void LOCAL(fill)(void) {
  for (int i = 0; i < array_count; ++i) {
    arrays[i].offset = 1 + (i + shift) % 3;
    for (size_t j = 0; j < array_bytes / sizeof(T); ++j)
      ((T*)arrays[i].host)[j] = (T)next_value(IS_COMPLEX);
  }
}

/// Where iamax has its result, which counts from 1.
static void LOCAL(store_place)(int inc) {
  const cl_uint place = inc > 0 ? JOIN(cblas_i, LOWER, amax)(n, HOST(x), inc) + 1 : 0;
  memcpy((cl_uint*)c->host + c->offset, &place, sizeof place);
}

static void LOCAL(level_1)(struct variant v) {
  BOTH(swap, (n, X, Y, QUEUE), (n, X_, Y_));
  BOTH(copy, (n, X, Y, QUEUE), (n, X_, Y_));
  BOTH(axpy, (n, ALPHA, X, Y, QUEUE), (n, ALPHA_, X_, Y_));
  ROUNDED(OURS(rotg), (DEVICE(a), DEVICE(b), DEVICE(c), DEVICE(x), QUEUE),
          THEIRS(rotg)(HOST(a), HOST(b), REAL_HOST(c), HOST(x)));
#if IS_COMPLEX
  CHECK(OURS(dotu), (n, DEVICE(c), X, Y, SCRATCH, QUEUE), THEIRS(dotu_sub)(n, X_, Y_, HOST(c)));
  CHECK(OURS(dotc), (n, DEVICE(c), X, Y, SCRATCH, QUEUE), THEIRS(dotc_sub)(n, X_, Y_, HOST(c)));
  ROUNDED(JOIN(clblas, REAL_UPPER, JOIN(LOWER, nrm2, )), (n, DEVICE(c), X, SCRATCH, QUEUE),
          *REAL_HOST(c) = JOIN(cblas_, REAL_LOWER, JOIN(LOWER, nrm2, ))(n, X_));
  BOTH(JOIN(REAL_LOWER, rot, ), (n, X, Y, 3, -2, QUEUE), (n, X_, Y_, 3, -2));
#else
  CHECK(OURS(dot), (n, DEVICE(c), X, Y, SCRATCH, QUEUE), *HOST(c) = THEIRS(dot)(n, X_, Y_));
  ROUNDED(OURS(nrm2), (n, DEVICE(c), X, SCRATCH, QUEUE), *HOST(c) = THEIRS(nrm2)(n, X_));
  BOTH(rot, (n, X, Y, 3, -2, QUEUE), (n, X_, Y_, 3, -2));
  for (int flag = -2; flag <= 1; ++flag) {
    CHECK_WITH(*HOST(c) = (T)flag, 0, OURS(rotm), (n, X, Y, DEVICE(c), QUEUE),
               THEIRS(rotm)(n, X_, Y_, HOST(c)));
  }
  for (int turn = 0; turn < 20; ++turn) {
    ROUNDED(OURS(rotmg), (DEVICE(a), DEVICE(b), DEVICE(x), DEVICE(y), DEVICE(c), QUEUE),
            THEIRS(rotmg)(HOST(a), HOST(b), HOST(x), *HOST(y), HOST(c)));
  }
#endif

  // These do nothing with a negative increment, so they get both signs.
  for (int turn = 0; turn < 2; ++turn, v.inc_x = -v.inc_x) {
    BOTH(scal, (n, ALPHA, X, QUEUE), (n, ALPHA_, X_));
    CHECK_WITH(HOST(x)[4 * abs(v.inc_x)] = -3, 0, JOIN(clblasi, UPPER, amax),
               (n, DEVICE(c), X, SCRATCH, QUEUE), LOCAL(store_place)(v.inc_x));
#if IS_COMPLEX
    BOTH(JOIN(REAL_LOWER, scal, ), (n, 3, X, QUEUE), (n, 3, X_));
    CHECK(JOIN(clblas, REAL_UPPER, JOIN(LOWER, asum, )), (n, DEVICE(c), X, SCRATCH, QUEUE),
          *REAL_HOST(c) = JOIN(cblas_, REAL_LOWER, JOIN(LOWER, asum, ))(n, X_));
#else
    CHECK(OURS(asum), (n, DEVICE(c), X, SCRATCH, QUEUE), *HOST(c) = THEIRS(asum)(n, X_));
#endif
  }
}

static void LOCAL(level_2)(struct variant v) {
  UPDATE(y, gemv, (v.order, v.trans, m, n, ALPHA, A, X, BETA, Y, QUEUE),
         (ORDER_, TRANS_(v.trans), m, n, ALPHA_, A_, X_, BETA_, Y_));
  UPDATE(y, gbmv, (v.order, v.trans, m, n, kl, ku, ALPHA, A, X, BETA, Y, QUEUE),
         (ORDER_, TRANS_(v.trans), m, n, kl, ku, ALPHA_, A_, X_, BETA_, Y_));
  UPDATE(y, SY(mv), (HALF, n, ALPHA, A, X, BETA, Y, QUEUE), (HALF_, n, ALPHA_, A_, X_, BETA_, Y_));
  UPDATE(y, SB(mv), (HALF, n, k, ALPHA, A, X, BETA, Y, QUEUE),
         (HALF_, n, k, ALPHA_, A_, X_, BETA_, Y_));
  UPDATE(y, SP(mv), (HALF, n, ALPHA, DEVICE(a), X, BETA, Y, QUEUE),
         (HALF_, n, ALPHA_, HOST(a), X_, BETA_, Y_));

  BOTH(trmv, (v.order, TRIANGLE, n, A, X, SCRATCH, QUEUE), (ORDER_, TRIANGLE_, n, A_, X_));
  BOTH(tbmv, (v.order, TRIANGLE, n, k, A, X, SCRATCH, QUEUE), (ORDER_, TRIANGLE_, n, k, A_, X_));
  BOTH(tpmv, (v.order, TRIANGLE, n, DEVICE(a), X, SCRATCH, QUEUE),
       (ORDER_, TRIANGLE_, n, HOST(a), X_));
  BOTH(trsv, (v.order, TRIANGLE, n, A, X, QUEUE), (ORDER_, TRIANGLE_, n, A_, X_));
  BOTH(tbsv, (v.order, TRIANGLE, n, k, A, X, QUEUE), (ORDER_, TRIANGLE_, n, k, A_, X_));
  BOTH(tpsv, (v.order, TRIANGLE, n, DEVICE(a), X, QUEUE), (ORDER_, TRIANGLE_, n, HOST(a), X_));

#if IS_COMPLEX
  BOTH(geru, (v.order, m, n, ALPHA, X, Y, A, QUEUE), (ORDER_, m, n, ALPHA_, X_, Y_, A_));
  BOTH(gerc, (v.order, m, n, ALPHA, X, Y, A, QUEUE), (ORDER_, m, n, ALPHA_, X_, Y_, A_));
#else
  BOTH(ger, (v.order, m, n, ALPHA, X, Y, A, QUEUE), (ORDER_, m, n, ALPHA_, X_, Y_, A_));
#endif
  BOTH(SY(r), (HALF, n, 3, X, A, QUEUE), (HALF_, n, 3, X_, A_));
  BOTH(SP(r), (HALF, n, 3, X, DEVICE(a), QUEUE), (HALF_, n, 3, X_, HOST(a)));
  BOTH(SY(r2), (HALF, n, ALPHA, X, Y, A, QUEUE), (HALF_, n, ALPHA_, X_, Y_, A_));
  BOTH(SP(r2), (HALF, n, ALPHA, X, Y, DEVICE(a), QUEUE), (HALF_, n, ALPHA_, X_, Y_, HOST(a)));
}

static void LOCAL(level_3)(struct variant v) {
  const CBLAS_UPLO uplo = v.uplo == clblasUpper ? CblasUpper : CblasLower;
  UPDATE(c, gemm, (v.order, v.trans, v.trans_b, m, n, k, ALPHA, A, B, BETA, OUT, QUEUE),
         (ORDER_, TRANS_(v.trans), TRANS_(v.trans_b), m, n, k, ALPHA_, A_, B_, BETA_, OUT_));
  UPDATE(c, symm, (v.order, v.side, v.uplo, m, n, ALPHA, A, B, BETA, OUT, QUEUE),
         (ORDER_, SIDE_, uplo, m, n, ALPHA_, A_, B_, BETA_, OUT_));
  BOTH(trmm, (v.order, v.side, TRIANGLE, m, n, ALPHA, A, B, QUEUE),
       (ORDER_, SIDE_, TRIANGLE_, m, n, ALPHA_, A_, B_));
  BOTH(trsm, (v.order, v.side, TRIANGLE, m, n, ALPHA, A, B, QUEUE),
       (ORDER_, SIDE_, TRIANGLE_, m, n, ALPHA_, A_, B_));

  clblasTranspose trans = v.trans == clblasNoTrans || !IS_COMPLEX ? v.trans : clblasTrans;
  UPDATE(c, syrk, (HALF, trans, n, k, ALPHA, A, BETA, OUT, QUEUE),
         (HALF_, TRANS_(trans), n, k, ALPHA_, A_, BETA_, OUT_));
  UPDATE(c, syr2k, (HALF, trans, n, k, ALPHA, A, B, BETA, OUT, QUEUE),
         (HALF_, TRANS_(trans), n, k, ALPHA_, A_, B_, BETA_, OUT_));
#if IS_COMPLEX
  if (trans == clblasTrans) trans = clblasConjTrans;
  UPDATE(c, hemm, (v.order, v.side, v.uplo, m, n, ALPHA, A, B, BETA, OUT, QUEUE),
         (ORDER_, SIDE_, uplo, m, n, ALPHA_, A_, B_, BETA_, OUT_));
  UPDATE(c, herk, (HALF, trans, n, k, 3, A, -2 * weight, OUT, QUEUE),
         (HALF_, TRANS_(trans), n, k, 3, A_, -2 * weight, OUT_));
  UPDATE(c, her2k, (HALF, trans, n, k, ALPHA, A, B, -2 * weight, OUT, QUEUE),
         (HALF_, TRANS_(trans), n, k, ALPHA_, A_, B_, -2 * weight, OUT_));
#endif
}

static void LOCAL(calls)(struct variant v) {
  LOCAL(level_1)(v);
  LOCAL(level_2)(v);
  LOCAL(level_3)(v);
}

#undef T
#undef REAL
#undef IS_COMPLEX
#undef UPPER
#undef LOWER
#undef REAL_UPPER
#undef REAL_LOWER
#undef BY_VALUE
