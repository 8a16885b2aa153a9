/* As much of musl's own headers as its maths needs, when built apart from the rest. */
#ifndef MUSL_MATH_H
#define MUSL_MATH_H

#define hidden
#define weak_alias(old, new)
#define __LITTLE_ENDIAN 1234
#define __BYTE_ORDER __LITTLE_ENDIAN

#define INFINITY __builtin_inff()
#define M_PI_2 1.57079632679489661923
#define isnan __builtin_isnan
#define signbit __builtin_signbit

typedef float float_t;
typedef double double_t;

/* Every C library gives the exact result of these. */
#define fabs __builtin_fabs
#define fabsf __builtin_fabsf
#define sqrt __builtin_sqrt
#define sqrtf __builtin_sqrtf
double floor(double), scalbn(double, int);

double atan(double), exp(double), expm1(double);
float atanf(float), expf(float), expm1f(float);

#endif
