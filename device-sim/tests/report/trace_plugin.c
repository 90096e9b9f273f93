/* A plugin for QEMU. Between the guest's functions trace_start and trace_stop it hashes the address
 * of every instruction, and of every load and store. Then it prints a line to standard error: the
 * number of instructions, and the two hashes.
 *
 * A hash is the polynomial with the addresses as coefficients, at a fixed point modulo 2^61 - 1. So
 * a block's part is computed once, and the result does not depend on where QEMU ends its blocks. */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "qemu_plugin.h"

#define MODULUS ((UINT64_C(1) << 61) - 1)
#define POINT UINT64_C(0x13C6EF372FE94F82)

typedef struct {
  uint64_t length, hash;
  uint64_t shift; /* POINT^length */
} sequence;

static sequence instructions;
static uint64_t accesses;

static uint64_t multiply_add(uint64_t a, uint64_t b, uint64_t c) {
  const unsigned __int128 sum = (unsigned __int128)a * b + c;
  const uint64_t folded = (uint64_t)(sum & MODULUS) + (uint64_t)(sum >> 61);
  return folded >= MODULUS ? folded - MODULUS : folded;
}

static void on_block(unsigned cpu, void *context) {
  (void)cpu;
  const sequence *block = context;
  instructions.length += block->length;
  instructions.hash = multiply_add(instructions.hash, block->shift, block->hash);
}

static void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *context) {
  (void)cpu;
  (void)kind;
  (void)context;
  accesses = multiply_add(accesses, POINT, address);
}

static void on_start(unsigned cpu, void *context) {
  (void)cpu;
  (void)context;
  instructions = (sequence){0};
  accesses = 0;
}

static void on_stop(unsigned cpu, void *context) {
  (void)cpu;
  (void)context;
  (void)fprintf(stderr, "%" PRIu64 " %" PRIx64 " %" PRIx64 "\n", instructions.length,
                instructions.hash, accesses);
}

static bool is_in(const qemu_block *block, const char *function) {
  const char *symbol = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(block, 0));
  return symbol != NULL && strcmp(symbol, function) == 0;
}

static void instrument(qemu_block *block) {
  sequence *summary = malloc(sizeof *summary); /* lives as long as QEMU */
  if (summary == NULL) {
    abort();
  }
  *summary = (sequence){.length = qemu_plugin_tb_n_insns(block), .shift = 1};
  for (size_t i = 0; i < summary->length; i++) {
    qemu_instruction *instruction = qemu_plugin_tb_get_insn(block, i);
    summary->hash = multiply_add(summary->hash, POINT, qemu_plugin_insn_vaddr(instruction));
    summary->shift = multiply_add(summary->shift, POINT, 0);
    qemu_plugin_register_vcpu_mem_cb(instruction, on_access, NO_REGISTERS, LOADS_AND_STORES, NULL);
  }
  qemu_plugin_register_vcpu_tb_exec_cb(block, on_block, NO_REGISTERS, summary);
}

static void on_translation(uint64_t plugin, qemu_block *block) {
  (void)plugin;
  if (is_in(block, "trace_start")) {
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_start, NO_REGISTERS, NULL);
  } else if (is_in(block, "trace_stop")) {
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_stop, NO_REGISTERS, NULL);
  } else {
    instrument(block);
  }
}

const int qemu_plugin_version = PLUGIN_VERSION;

int qemu_plugin_install(uint64_t plugin, const void *machine, int count, char **arguments) {
  (void)machine;
  (void)count;
  (void)arguments;
  qemu_plugin_register_vcpu_tb_trans_cb(plugin, on_translation);
  return 0;
}
