SELECT * FROM devices
