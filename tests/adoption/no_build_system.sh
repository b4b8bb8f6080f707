# shellcheck shell=sh
# The compiler alone.
# shellcheck disable=SC2154 # the variables of run

echo '-I include, and the single header alone'
c++ -std=c++17 -Isource/include count_ops.cpp -o count_ops
counts_ops ./count_ops
mkdir single
cp moved/include/profwire_single.hpp single
c++ -std=c++17 -Wall -Wextra -Werror -DSINGLE_HEADER -Isingle count_ops.cpp -o count_ops
counts_ops ./count_ops

echo 'the single header with no C++ library'
c++ -std=c++17 -nostdinc++ -Wall -Wextra -Werror -DSINGLE_HEADER -Isingle count_ops.cpp -o count_ops
counts_ops ./count_ops

echo 'the recorder, compiled by hand'
cc -std=c++17 -fno-exceptions -Isource/include -c source/src/c/recorder.cpp
cc -Wl,--no-as-needed -Isource/include record.c recorder.o -o record
records_from_c ./record
