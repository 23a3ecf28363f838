pub fn html(_: &[counterex_grader::Entry]) -> String {
    todo!()
}
