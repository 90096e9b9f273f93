#include "qemu/flash_file.h"

#include "drivers/storage.h"
#include "qemu/semihosting.h"

static host_file file;

static bool load(uint32_t offset, size_t size) {
  return host_seek(file, offset) && host_read(file, storage_start + offset, size);
}

bool flash_file_write(uint32_t offset, const void *bytes, size_t size) {
  return host_seek(file, offset) && host_write(file, bytes, size) && load(offset, size);
}

/* Each pass copies all that is erased so far, so a large sector takes few calls and no buffer. */
bool flash_file_erase(uint32_t offset, uint32_t size) {
  const uint32_t erased_word = UINT32_MAX;
  bool ok = flash_file_write(offset, &erased_word, sizeof erased_word);
  for (uint32_t done = sizeof erased_word; ok && done < size; done *= 2) {
    const uint32_t rest = size - done;
    ok = flash_file_write(offset + done, storage_start + offset, rest < done ? rest : done);
  }
  return ok;
}

flash_region flash_file_open(uint32_t sector_size) {
  host_arguments arguments;
  const char *path = host_argument(&arguments, "flash=");
  if (path == NULL) {
    return (flash_region){storage_start, 0, sector_size};
  }
  file = host_open(path, HOST_READ_WRITE);
  if (file < 0) {
    host_refuse("error: cannot open the flash file\nhint: for a new device, create an empty one\n");
  }
  if (host_size(file) == 0 && !flash_file_erase(0, storage_size())) {
    host_refuse("error: cannot write the flash file\n");
  }
  if (host_size(file) != storage_size() || !load(0, storage_size())) {
    host_refuse("error: the flash file is not of this board's size\n");
  }
  return storage_region(sector_size);
}
