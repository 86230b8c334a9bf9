//! Native adapters for the ports of `tabhand-core`.
