// A USB host with the Pico's serial port open.

import { USBCDC } from "rp2040js";

const SET_CONTROL_LINE_STATE = 0x22;
const CLASS_REQUEST_TO_INTERFACE = 0x21;
const LINE_STATE_J = 1 << 2;
const IN_BUFFER_CONTROLS = 0x80;
const BUFFER_AVAILABLE = 1 << 10;

// A hub with no host behind it starts a bus reset, and never ends it.
export function holdUsbInReset(chip) {
  chip.usbCtrl.resetDevice();
}

// `host` has `receive(bytes)`, and `delay`: the nanoseconds that it takes to fetch a packet.
// Returns a function that sends all the input that there is room for.
export function plugInUsb(chip, clock, host, { hasInput, takeInput }) {
  const controller = chip.usbCtrl;
  const cdc = new USBCDC(controller);
  let isConnected = false;
  cdc.onSerialData = host.receive;
  cdc.onDeviceConnected = () => {
    // The model forgets that the device was ready to receive before it knew the endpoint.
    controller.onEndpointRead(cdc.outEndpoint, 64);
    isConnected = true;
  };

  // The model keeps the line in reset until the driver answers, and the workaround for erratum E5
  // waits for the reset to end first.
  controller.sieStatus |= LINE_STATE_J;

  // The model addresses this request to the device, and usbd-serial then never sees DTR.
  const sendSetupPacket = controller.sendSetupPacket.bind(controller);
  controller.sendSetupPacket = (packet) => {
    if (packet[1] === SET_CONTROL_LINE_STATE) packet[0] = CLASS_REQUEST_TO_INTERFACE;
    sendSetupPacket(packet);
  };

  // The model fetches each packet as soon as the device offers it.
  const noticeWrite = controller.DPRAMUpdated.bind(controller);
  controller.DPRAMUpdated = (offset, value) => {
    const isOffer = isConnected && offset === IN_BUFFER_CONTROLS + 8 * cdc.inEndpoint && value & BUFFER_AVAILABLE;
    if (isOffer && host.delay > 0) clock.createAlarm(() => noticeWrite(offset, value)).schedule(host.delay);
    else noticeWrite(offset, value);
  };

  return () => {
    while (isConnected && hasInput() && !cdc.txFIFO.full) cdc.sendSerialByte(takeInput());
  };
}
