#pragma once

#include <atidlas/context.hpp>
#include <atidlas/error.hpp>
#include <atidlas/functions.hpp>
#include <atidlas/generators.hpp>
#include <atidlas/matrix.hpp>
#include <atidlas/operators.hpp>
#include <atidlas/profiles.hpp>
#include <atidlas/statement.hpp>
#include <atidlas/templates.hpp>
#include <atidlas/templates/gemm.hpp>
#include <atidlas/templates/matrix_axpy.hpp>
#include <atidlas/vector.hpp>
#include <atidlas/views.hpp>
