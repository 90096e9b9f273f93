add_image(flash_driver SOURCES flash_driver.c)
