cmake_minimum_required(VERSION 3.25)
project(mail_filter C)

add_library(rules OBJECT letters.c words.c keywords.c layout.c numbers.c markup.c encodings.c)
add_executable(score main.c corpus.c)
target_link_libraries(score PRIVATE rules)

find_package(itercomp REQUIRED)
itercomp_tune_program(score RUN 10000)
