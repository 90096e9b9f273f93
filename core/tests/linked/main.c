#include "side.h"

TEST(each_curve_refuses_the_objects_and_files_of_the_other) {
  const side fp256bn = make_fp256bn();
  const side bls12_381 = make_bls12_381();
  refuse_on_fp256bn(&fp256bn, &bls12_381);
  refuse_on_bls12_381(&bls12_381, &fp256bn);
}
