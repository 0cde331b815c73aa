//! Joins the editor's panels to the window: keys, the mouse, the clipboard and composed text.

use winit::event::WindowEvent;
use winit::keyboard::KeyCode;
use winit::window::Window;

use crate::app::Shell;

#[derive(Default)]
pub struct PanelInput {
    editor: Option<egui_winit::State>,
    /// The menus use only its clipboard, which holds what they have copied for as long as it lives.
    #[cfg(not(target_family = "wasm"))]
    menus: Option<egui_winit::State>,
}

fn new_state(context: egui::Context, window: &Window) -> egui_winit::State {
    egui_winit::State::new(context, egui::ViewportId::ROOT, window, None, None, None)
}

impl PanelInput {
    #[cfg(not(target_family = "wasm"))]
    pub fn clipboard(&mut self, window: &Window) -> &mut egui_winit::State {
        self.menus.get_or_insert_with(|| new_state(egui::Context::default(), window))
    }

    /// `None` while no editor is open.
    fn state(&mut self, shell: &mut Shell, window: &Window) -> Option<&mut egui_winit::State> {
        let context = shell.console().map(|console| &console.context);
        if let Some(mut old) = self.editor.take_if(|state| Some(state.egui_ctx()) != context) {
            // This puts the cursor back to an arrow, and ends any composing.
            old.handle_platform_output(window, Default::default());
        }
        let context = context?;
        Some(self.editor.get_or_insert_with(|| {
            let mut state = new_state(context.clone(), window);
            state.egui_input_mut().focused = true;
            state
        }))
    }

    /// To be called before the shell is given the event. True if the panels have to be drawn again.
    pub fn take_in(&mut self, shell: &mut Shell, window: &Window, event: &WindowEvent) -> bool {
        let is_editing = shell.is_editing();
        let is_for_panels = match event {
            // The key that has ended a test flight, and is still held, must not begin another.
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
                is_editing && !(event.repeat && event.physical_key == KeyCode::F2)
            }
            // What was held when a test flight began is let go during it.
            WindowEvent::KeyboardInput { .. }
            | WindowEvent::ModifiersChanged(_)
            | WindowEvent::Focused(_) => true,
            _ => is_editing,
        };
        let Some(state) = self.state(shell, window).filter(|_| is_for_panels) else { return false };
        // Outside a text field, copying and pasting are the editor's own, of sectors.
        state.set_clipboard_shortcuts(state.egui_ctx().text_edit_focused());
        state.on_window_event(window, event).repaint && is_editing
    }

    /// Gives the editor what has come, and does what its last run has asked of the window.
    pub fn exchange(&mut self, shell: &mut Shell, window: &Window) {
        if let Some(state) = self.state(shell, window)
            && let Some(console) = shell.console()
        {
            console.feed(state.take_egui_input(window));
            if let Some(output) = console.output.take() {
                #[cfg(target_family = "wasm")]
                let output = copy_through_page(output);
                state.handle_platform_output(window, output);
            }
        }
    }
}

/// egui-winit has no way to a browser's clipboard.
#[cfg(target_family = "wasm")]
fn copy_through_page(mut output: egui::PlatformOutput) -> egui::PlatformOutput {
    for command in output.commands.drain(..) {
        if let egui::OutputCommand::CopyText(text) = command {
            winze_platform::page::copy_text(&text);
        }
    }
    output
}
