import { Route, Routes } from "react-router";
import { DevicePage } from "./device-page.js";
import { FleetPage } from "./fleet-page.js";
import "./devices.css";

export default function DevicesPage() {
  return (
    <Routes>
      <Route index element={<FleetPage />} />
      <Route path=":id/*" element={<DevicePage />} />
    </Routes>
  );
}
