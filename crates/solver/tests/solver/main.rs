mod agreement;
mod board;
mod malformed;
mod oracle;
